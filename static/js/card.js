// The form that holds one item: drafts, unanswered questions, taking a side, and keeping the claim alive.
(() => {
  const card = () => document.querySelector("form.card");
  const ALIVE_EVERY = 30 * 1000;
  let lastAlive = Date.now();

  function changed(form) {
    for (const question of form.querySelectorAll(".missing:has(:checked, [aria-pressed=true])")) question.classList.remove("missing");
    if (form.dataset.draft) drafts.save(form);
  }

  function stillWorking() {
    const url = card()?.dataset.alive;
    if (!url || Date.now() - lastAlive < ALIVE_EVERY) return;
    lastAlive = Date.now();
    htmx.ajax("POST", url, { source: "#alive", swap: "none" }).catch(() => {});
  }

  function shield(on) {
    document.documentElement.classList.toggle("shielded", on);
    drafts.attempt(() => localStorage.setItem("twinset shielded", on ? "yes" : ""));
  }
  shield(Boolean(drafts.attempt(() => localStorage.getItem("twinset shielded"))));

  function count(name, step) {
    const figure = document.querySelector(`[data-count="${name}"]`);
    if (figure) figure.textContent = Math.max(0, Number(figure.textContent.replace(/\D/g, "")) + step).toLocaleString("en");
  }

  function arrived() {
    const form = card();
    if (!form) return count("left", -Infinity);
    if (form.dataset.draft && !form.dataset.restored) drafts.restore(form);
    form.dataset.restored = "yes";
    twin.show(form);
  }
  arrived();

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    arrived();
    if (!detail.requestConfig.elt.matches(".card")) return;
    lastAlive = Date.now();
    history.replaceState(null, "", document.querySelector('[data-action="next"]').href);
    // The guide is outside the card, and would go on showing the old codebook.
    if (card() && card().dataset.codebook !== document.getElementById("guide").dataset.codebook) location.reload();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-shields]")) shield(!document.documentElement.classList.contains("shielded"));
    const form = target.closest("form.card");
    if (!form) return;
    const taker = target.closest("[data-takes]");
    for (const input of taker ? form.querySelectorAll(`[data-sides*="${taker.dataset.takes}"]`) : []) input.checked = true;
    twin.clicked(form, target);
    if (taker || target.closest("[data-twin], [name=twin_kind]")) changed(form);
    if (taker && "submits" in taker.dataset) form.requestSubmit();
  });

  document.addEventListener("input", ({ target }) => {
    if (!target.form?.matches(".card")) return;
    // What was wrong with the answers may be mended now. A failure to send them stays up.
    if (document.querySelector("#problem.invalid")) document.getElementById("problem").hidden = true;
    twin.show(target.form);
    changed(target.form);
  });
  for (const sign of ["keydown", "pointerdown", "wheel"]) document.addEventListener(sign, stillWorking, { passive: true });

  // A named button skips, flags or refers the item, which needs no answers.
  const answers = (event) => !event?.submitter?.name;

  document.addEventListener("htmx:confirm", (event) => {
    const form = event.detail.elt;
    if (!form.matches(".card")) return;
    form.querySelector("dialog[open]")?.close();
    if (!answers(event.detail.triggeringEvent)) return;
    const missing = [...form.querySelectorAll(".answers .question:not(:has(:checked))"), twin.lacking(form)].filter(Boolean);
    for (const question of missing) question.classList.add("missing");
    if (missing.length) {
      event.preventDefault();
      missing[0].scrollIntoView({ block: "nearest" });
    }
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const form = detail.requestConfig.elt;
    if (!form.matches(".card") || detail.isError) return;
    drafts.discard(form);
    if ("counts" in form.dataset) {
      count("left", -1);
      for (const name of answers(detail.requestConfig.triggeringEvent) ? ["done", "today"] : []) count(name, 1);
    }
  });
})();
