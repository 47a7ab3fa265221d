// Counts down from the seconds that the site said were left.
const started = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll(".countdown")) {
    if (started.get(clock)?.left !== clock.dataset.left) {
      started.set(clock, { left: clock.dataset.left, at: Date.now() });
    }
    const gone = (Date.now() - started.get(clock).at) / 1000;
    const left = Math.max(Math.ceil(clock.dataset.left - gone), 0);
    const d = Math.floor(left / 86400);
    const h = Math.floor(left / 3600) % 24;
    const units = { d, h, m: Math.floor(left / 60) % 60, s: left % 60 };
    const pattern = clock.dataset.spans.split("|")[d ? 0 : h ? 1 : 2];
    const text = pattern.replace(/{(\w)}/g, (_, unit) => units[unit]);
    if (clock.textContent !== text) clock.textContent = text;
  }
}

tick();
setInterval(tick, 1000);
document.addEventListener("shown", tick);
