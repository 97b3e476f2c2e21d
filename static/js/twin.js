// Find or write a contrast twin.
const twin = (() => {
  const words = (text) => text.match(/<[A-Z_]+\d+>|[\p{L}\p{M}\p{N}_]+|\s+|./gsu) ?? [];
  const MOST_CELLS = 1e6;

  // The longest common subsequence of words. An edit too large to align shows as one replacement.
  function diff(before, after) {
    const [a, b] = [words(before), words(after)];
    let start = 0;
    while (start < a.length && a[start] === b[start]) start++;
    const [head, tail] = [a.splice(0, start), []];
    b.splice(0, start);
    while (a.length && a.at(-1) === b.at(-1)) {
      tail.push(a.pop());
      b.pop();
    }
    const pieces = [["span", head.join("")]];
    let [i, j, dropped, added] = [0, 0, "", ""];
    if (a.length * b.length <= MOST_CELLS) {
      const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
      for (let x = a.length - 1; x >= 0; x--) {
        for (let y = b.length - 1; y >= 0; y--) {
          common[x][y] = a[x] === b[y] ? common[x + 1][y + 1] + 1 : Math.max(common[x + 1][y], common[x][y + 1]);
        }
      }
      while (i < a.length && j < b.length) {
        // Changes with only a space between them read better as one.
        if (a[i] === b[j] && (a[i].trim() || !dropped || !added)) {
          pieces.push(["del", dropped], ["ins", added], ["span", a[i++]]);
          [dropped, added, j] = ["", "", j + 1];
        } else if (a[i] === b[j]) [dropped, added] = [dropped + a[i++], added + b[j++]];
        else if (common[i + 1][j] >= common[i][j + 1]) dropped += a[i++];
        else added += b[j++];
      }
    }
    pieces.push(["del", dropped + a.slice(i).join("")], ["ins", added + b.slice(j).join("")], ["span", tail.reverse().join("")]);
    return pieces.filter(([, text]) => text).map(([tag, textContent]) => Object.assign(document.createElement(tag), { textContent }));
  }

  const request = (form) => form.querySelector("#request").textContent;

  function show(form) {
    const [finder, writer] = [form.querySelector("#finder"), form.querySelector("#writer")];
    if (!finder) return;
    const { twin_kind: kind, twin_text: text, twin_item: item, twin_item_text: itemText } = form.elements;
    writer.hidden = kind.value !== "written";
    finder.hidden = kind.value !== "existing" && !(writer.hidden && "suggests" in finder.dataset);
    let listed = false;
    for (const candidate of finder.querySelectorAll("[data-twin]")) {
      const chosen = kind.value === "existing" && candidate.dataset.twin === item.value;
      candidate.setAttribute("aria-pressed", chosen);
      listed ||= chosen;
    }
    const linked = form.querySelector("#linked");
    linked.hidden = kind.value !== "existing" || !item.value || listed;
    linked.lastElementChild.textContent = itemText.value;
    if (!writer.hidden) form.querySelector("#twin-diff").replaceChildren(...diff(request(form), text.value));
  }

  function clicked(form, target) {
    const { twin_kind: kind, twin_text: text, twin_item: item, twin_item_text: itemText } = form.elements;
    const candidate = target.closest("[data-twin]");
    if (candidate) [kind.value, item.value, itemText.value] = ["existing", candidate.dataset.twin, candidate.title];
    if (target.name === "twin_kind" && target.value === "written") text.value ||= request(form);
    show(form);
    if (target.name === "twin_kind") ({ written: text, existing: form.querySelector("#twin-search") })[target.value]?.focus();
  }

  // Name the part of the twin's answer that is still missing.
  function lacking(form) {
    const { twin_kind: kind, twin_item: item, twin_behavior: behavior } = form.elements;
    if (kind?.value === "existing" && !item.value) return form.querySelector("#finder .question");
    if (kind?.value === "written" && !behavior.value) return form.querySelector("#writer .question");
    return null;
  }

  return { show, clicked, lacking };
})();
