// Small comforts.

// A square shows its next mark at once, so that quick taps each count.
document.addEventListener("sent", ({ target: square }) => {
  const cycle = square.closest("[data-cycle]")?.dataset.cycle.split(" ");
  if (!cycle) return;
  const words = square.value.split(" ");
  square.dataset.mark = words.pop();
  words.push(cycle[(cycle.indexOf(square.dataset.mark) + 1) % cycle.length]);
  square.value = words.join(" ");
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select-all]")) target.select();
});

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const choice of document.querySelectorAll("[data-guess-zone]:not(:has([selected]))")) {
  if ([...choice.options].some((option) => option.value === zone)) choice.value = zone;
}

// The site knows a member's time zone, but only the browser knows a visitor's.
function showLocalTimes() {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    weekday: "short", day: "numeric", month: "short",
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  for (const time of document.querySelectorAll("[data-visitor] time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}
showLocalTimes();
document.addEventListener("shown", showLocalTimes);
