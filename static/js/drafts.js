// Unsent answers stay in this browser, so that a reload, a lost connection or a new sign-in loses none.
const drafts = (() => {
  const PREFIX = "twinset draft ";
  const LIFE = 24 * 3600 * 1000;

  // Storage may be full or switched off, and labelling goes on without it.
  function attempt(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));
  const fields = (form) => form.querySelectorAll("[data-drafted]");

  attempt(() => {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX) && !(Date.now() - read(key)?.saved < LIFE)) localStorage.removeItem(key);
    }
  });

  return {
    attempt,
    save(form) {
      const given = [...fields(form)].filter((field) => field.type !== "radio" || field.checked);
      const values = Object.fromEntries(given.map((field) => [field.name, field.value]));
      attempt(() => localStorage.setItem(PREFIX + form.dataset.draft, JSON.stringify({ saved: Date.now(), values })));
    },
    restore(form) {
      const values = read(PREFIX + form.dataset.draft)?.values;
      for (const field of values ? fields(form) : []) {
        if (field.type === "radio") field.checked = values[field.name] === field.value;
        else field.value = values[field.name] ?? "";
      }
    },
    discard: (form) => attempt(() => localStorage.removeItem(PREFIX + form.dataset.draft)),
  };
})();
