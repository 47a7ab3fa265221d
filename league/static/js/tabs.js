// The table's tabs. The open one is named on <html>, where no update of the page can reset it.
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const isShown = (element) => Boolean(element?.offsetWidth);

// On a wide screen some panes always show. They have no tab, and talk is open beside them.
export function openTab(wanted) {
  const tab = [wanted, root.dataset.tab, "play", "talk"].find((name) => isShown(byId(`tab-${name}`)));
  const isNew = tab !== root.dataset.tab;
  root.dataset.tab = tab;
  root.toggleAttribute("data-away", !isShown(byId("pane-play")));
  for (const link of byId("tabs").children) link.ariaCurrent = link.id === `tab-${tab}` ? "true" : null;
  countUnreadLog();
  if (isNew) document.dispatchEvent(new CustomEvent("tab-opened", { detail: { tab } }));
}

const logKey = `log of ${byId("at-the-table").dataset.table}`;
let logRead;

function countUnreadLog() {
  const lines = [...byId("log-entries").children], entries = lines.length;
  try {
    logRead ??= Number(localStorage.getItem(logKey) ?? entries);
    if (isShown(byId("pane-log"))) logRead = entries;
    localStorage.setItem(logKey, logRead);
  } catch {
    // Where storage is forbidden, the count starts afresh with each visit.
    if (logRead === undefined || isShown(byId("pane-log"))) logRead = entries;
  }
  const unread = lines.reverse().slice(logRead).filter((line) => !line.matches("[data-own]"));
  byId("tab-log").querySelector(".unread").textContent = unread.length || "";
}

function reveal(id) {
  const target = byId(id);
  const pane = target?.closest("[data-pane], #felt");
  if (!pane) return null;
  openTab(pane.dataset.pane ?? "play");
  if (target.matches("details")) target.open = true;
  if (target !== pane) target.scrollIntoView({ block: "nearest" });
  return pane.dataset.pane ? pane : byId("chairs");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const pane = link && reveal(link.hash.slice(1));
  if (pane) {
    event.preventDefault();
    if (!event.detail) pane.focus({ preventScroll: true });
  }
  // A move is sent from any tab, and what comes of it shows where it was made.
  const sent = event.target.closest("#onward [form]")?.form?.closest("[data-pane]");
  if (sent) openTab(sent.dataset.pane);
});

let phase = byId("phase").dataset.phase;

document.addEventListener("shown", () => {
  if (phase !== byId("phase").dataset.phase) {
    phase = byId("phase").dataset.phase;
    for (const id of ["pane-play", "chairs"]) byId(id).scrollTo(0, 0);
    if (!phase) openTab("play");
  }
  openTab(root.dataset.tab);
});
addEventListener("resize", () => openTab(root.dataset.tab));
addEventListener("hashchange", () => reveal(location.hash.slice(1)));

openTab("play");
reveal(location.hash.slice(1));
