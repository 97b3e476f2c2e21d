// An element with data-key is clicked by that key. Keys go by position, so every layout gets the same rows.
(() => {
  const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";
  const ACTIVATED_BY_ENTER = "a, button:not(.option), summary, dialog button";

  const SCROLLS = { ArrowDown: 0.15, ArrowUp: -0.15, PageDown: 0.9, PageUp: -0.9, Space: 0.9, "Shift+Space": -0.9 };

  function nameOf(event) {
    if (event.key === "?") return "?";
    return (event.shiftKey ? "Shift+" : "") + event.code.replace("NumpadEnter", "Enter").replace(/^Numpad(?=\d)/, "Digit");
  }

  function press(name) {
    const dialog = document.querySelector("dialog[open]");
    const target = [...(dialog ?? document).querySelectorAll(`[data-key~="${name}"]`)].find(
      (element) => element.closest("dialog") === dialog && !element.closest("[hidden]"),
    );
    if (!target) return false;
    const fold = target.closest("details");
    if (fold && !target.matches("summary")) fold.open = true;
    // Focus left on a button would take the Enter that is meant to submit.
    if (!dialog) document.activeElement?.blur();
    if (target.matches(TYPING)) target.focus();
    else target.click();
    // Nor may it stay on an option, where an arrow key would change the answer.
    if (document.activeElement?.type === "radio") document.activeElement.blur();
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (event.isComposing || event.altKey) return;
    const name = nameOf(event);
    const command = event.ctrlKey || event.metaKey;
    if (event.target.matches(TYPING) && !(command && name === "Enter")) {
      if (name === "Escape" || (name === "Enter" && event.target.type === "search")) {
        event.preventDefault();
        event.target.blur();
      }
      return;
    }
    if (command ? name !== "Enter" : name === "Enter" && event.target.matches(ACTIVATED_BY_ENTER)) return;
    const pane = event.target === document.body && document.querySelector(".card .request");
    if (pane && name in SCROLLS && pane.scrollHeight > pane.clientHeight) {
      event.preventDefault();
      pane.scrollBy(0, SCROLLS[name] * pane.clientHeight);
      return;
    }
    // A held key, or one pressed before the next item is here, would answer for an item that nobody has read.
    if (event.repeat || document.querySelector(".card.htmx-request")) {
      if (name === "Enter") event.preventDefault();
      return;
    }
    if (press(name)) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("[data-opens], [data-closes]");
    if (control?.dataset.opens) document.getElementById(control.dataset.opens).showModal();
    else control?.closest("dialog").close();
  });

  // Closing a dialog hands focus back to its button, where Enter would open it again.
  document.addEventListener("close", () => document.activeElement?.blur(), true);

  // Where the browser can tell, show the letters that this keyboard has in those positions.
  const layout = navigator.keyboard?.getLayoutMap?.().catch(() => null);
  async function caption() {
    const letters = await layout;
    for (const cap of letters ? document.querySelectorAll("[data-key] kbd") : []) {
      const [, shift, code] = cap.closest("[data-key]").dataset.key.match(/^(Shift\+)?(\S+)/);
      if (letters.has(code) && !code.startsWith("Digit")) cap.textContent = (shift ? "⇧" : "") + letters.get(code).toUpperCase();
    }
  }
  document.addEventListener("htmx:load", caption);
})();
