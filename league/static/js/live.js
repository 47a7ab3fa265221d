// Asks whether the table has changed, and redraws it if so. A hidden tab asks nothing.
import { show } from "./morph.js";
import { inTurn, request, sending } from "./requests.js";

const main = document.getElementById("main");
let timer;

export const fetchPage = () => request((main.dataset.page ?? location.pathname) + location.search);

export function refresh() {
  return inTurn(async () => {
    const page = await fetchPage();
    if (page.ok && !sending.size) show(page.text);
    else if (page.status === 404) delete main.dataset.poll;
  });
}

async function poll() {
  try {
    if ((await request(main.dataset.poll)).status === 200) await refresh();
  } catch {
    // The next poll tries again.
  }
  wait();
}

function wait() {
  clearTimeout(timer);
  if (main.dataset.poll && !document.hidden) timer = setTimeout(poll, main.dataset.every * 1000);
}

document.addEventListener("visibilitychange", () => {
  // A sleeping phone's countdown has stood still, so the whole page is fetched.
  const isLive = main.dataset.poll || "freshOnReturn" in main.dataset;
  if (isLive && !document.hidden) refresh().catch(() => {});
  wait();
});
wait();
