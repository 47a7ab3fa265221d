// Hears from a stream that the table has changed, or else asks. A hidden tab does neither, so that
// many tabs do not use up the six connections that a browser has for a site.
//
// htmx's own extension for streams gives up if its first request fails, and holds the connection of
// a tab that was opened in the background. EventSource does the job as it is.
import { inTurn, live, request } from "./requests.js";
import { announce, distrustPage, tokensShown, update } from "./updates.js";

// A stream can die without a word, as when a phone changes networks.
const POLL_BESIDE_STREAM_MS = 60_000;
const REOPEN_MS = 30_000;

let stream, toldToken, timer;
let isHeard = false;
let isGone = false;
let openedAt = -Infinity;

const isWatching = () => live().poll && !document.hidden && !isGone;
const isBehind = () => toldToken !== undefined && !tokensShown.has(toldToken);

async function fetchUpdate() {
  const token = toldToken;
  const answer = await update((live().page ?? location.pathname) + location.search);
  if (answer?.regions) tokensShown.add(token);
  isGone = answer?.status === 404;
  announce(answer);
  if (!answer?.regions) watch();
}

export const refresh = () => inTurn(fetchUpdate);

// The page's own tap changes its token too, so it is compared only once that has been answered.
export const catchUp = () => inTurn(() => isBehind() && fetchUpdate());

async function poll() {
  const answer = await request(live().poll, { source: "#live", mayShow: () => false });
  if (answer?.status === 200) await refresh();
  watch();
}

function openStream() {
  openedAt = Date.now();
  stream = new EventSource(live().stream);
  stream.addEventListener("message", async ({ data }) => {
    [isHeard, toldToken] = [true, data];
    await catchUp();
    watch();
  });
  stream.addEventListener("error", () => {
    if (!isHeard) return;
    isHeard = false;
    watch();
  });
}

function closeStream() {
  stream?.close();
  [stream, isHeard, openedAt] = [null, false, -Infinity];
}

function watch() {
  clearTimeout(timer);
  if (!isWatching()) return closeStream();
  // A broken stream reconnects by itself, but a refused one stays closed.
  const isClosed = !stream || stream.readyState === EventSource.CLOSED;
  if (live().stream && isClosed && Date.now() - openedAt >= REOPEN_MS) openStream();
  timer = setTimeout(poll, isHeard && !isBehind() ? POLL_BESIDE_STREAM_MS : live().every * 1000);
}

document.addEventListener("visibilitychange", () => {
  const isLive = live().poll || document.querySelector("[data-fresh-on-return]");
  if (isLive && !document.hidden) {
    // A sleeping phone's countdown has stood still, and other tables may have moved on.
    distrustPage();
    refresh();
  }
  watch();
});

// Whoever takes a seat has another token, which the open stream knows nothing of.
const viewerShown = () => live().versions?.split("-")[0];
let viewer = viewerShown();

document.addEventListener("shown", () => {
  if (viewer === viewerShown()) return;
  viewer = viewerShown();
  closeStream();
  watch();
});

addEventListener("pagehide", closeStream);
addEventListener("pageshow", watch);
watch();
