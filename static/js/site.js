// What every page shares: requests that fail say so, and can be sent again.
(() => {
  const problem = document.getElementById("problem");
  let retry = null;

  function report(message, actions = []) {
    problem.querySelector("span").textContent = message;
    for (const action of problem.querySelectorAll("[data-action]")) {
      action.hidden = !actions.includes(action.dataset.action);
    }
    problem.hidden = false;
  }

  function explain({ status, responseText }, plain) {
    if (status === 401) return ["You are signed out. Your answers are kept here.", ["sign-in", "retry"]];
    if (!status) return ["Not saved: the server can't be reached. Your answers are kept here.", ["retry"]];
    if (status === 503 && plain) return [`Not saved. ${responseText}`, ["retry"]];
    if (status >= 500 || !plain) return [`Not saved: the server failed (${status}). Your answers are kept here.`, ["retry"]];
    return [responseText, status === 400 ? [] : ["next"]];
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    // Signing in again in another tab changes the token, so the cookie is read each time.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const source = detail.requestConfig.elt;
    if (source.hasAttribute("data-quiet")) return;
    if (detail.successful) {
      problem.hidden = true;
      return;
    }
    const submitter = detail.requestConfig.triggeringEvent?.submitter;
    retry = () => (source instanceof HTMLFormElement ? source.requestSubmit(submitter) : location.reload());
    problem.classList.toggle("invalid", detail.xhr.status === 400);
    report(...explain(detail.xhr, detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")));
  });

  document.addEventListener("click", (event) => {
    const { confirm: question, action, copy } = event.target.closest("button, a")?.dataset ?? {};
    if (question && !confirm(question)) event.preventDefault();
    if (copy) {
      getSelection().selectAllChildren(document.getElementById(copy));
      navigator.clipboard?.writeText(document.getElementById(copy).textContent);
    }
    if (action === "retry") retry();
    if (action === "back") history.back();
    if (action === "dismiss") problem.hidden = true;
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.dataset.ticks) return;
    for (const box of document.getElementsByName(target.dataset.ticks)) box.checked = target.checked;
  });

  // Selecting words in a request offers them for redaction.
  document.addEventListener("selectionchange", () => {
    const field = document.querySelector("[data-takes-selection]");
    const selection = getSelection();
    if (field && String(selection).trim() && selection.anchorNode?.parentElement.closest(".request")) {
      field.value = String(selection).trim();
    }
  });
})();
