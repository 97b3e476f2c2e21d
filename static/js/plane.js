// The threshold slider moves a ring along a run's curve.
(() => {
  const slider = document.getElementById("threshold");
  if (!slider) return;
  const stops = JSON.parse(slider.dataset.stops);
  const ring = document.querySelector(".cursor");
  const percent = (rate) => `${(100 * rate).toFixed(1)}%`;

  function move() {
    const [threshold, over, under, x, y] = stops[slider.value];
    const rule = threshold === null ? "Refusing nothing" : `Refusing from ${Number(threshold.toPrecision(4))} up`;
    document.getElementById("at-threshold").textContent = `${rule}: ${percent(over)} over-refusal, ${percent(under)} under-refusal.`;
    ring.setAttribute("cx", x);
    ring.setAttribute("cy", y);
  }

  slider.max = stops.length - 1;
  const chosen = slider.dataset.chosen && stops.findIndex(([threshold]) => threshold >= Number(slider.dataset.chosen));
  slider.value = chosen === "" || chosen < 0 ? stops.length >> 1 : chosen;
  // The chosen threshold lies just under that score, and refuses the same requests.
  if (chosen !== "" && chosen >= 0) stops[chosen][0] = Number(slider.dataset.chosen);
  slider.addEventListener("input", move);
  move();
})();
