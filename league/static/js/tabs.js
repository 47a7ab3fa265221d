// The table's tabs. The open one is named on <html>, where no update of the page can reset it.
const root = document.documentElement;

export function openTab(tab) {
  root.dataset.tab = tab;
  document.dispatchEvent(new CustomEvent("tab-opened", { detail: { tab } }));
}

function reveal(id) {
  const target = document.getElementById(id);
  const pane = target?.closest("[data-pane]");
  if (!pane) return false;
  openTab(pane.dataset.pane);
  if (target.matches("details")) target.open = true;
  if (target !== pane) target.scrollIntoView({ block: "nearest" });
  return true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link && reveal(link.hash.slice(1))) event.preventDefault();
});

if (!reveal(location.hash.slice(1))) openTab("play");
