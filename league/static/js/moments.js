// Plays the moments that the site puts in #moments. It works on copies, in a layer over the table,
// so the page beneath stays live and no update can interrupt it.
import { sound } from "./sounds.js";
import { openTab } from "./tabs.js";

const byId = (id) => document.getElementById(id);
const root = document.documentElement;
const [theatre, limelight, playbill, screen] = ["theatre", "limelight", "playbill", "now-playing"].map(byId);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
// In milliseconds. At a large table the beats quicken, but for the viewer's own.
const BEAT = 3400, QUICKEST = 1100, ALL_BEATS = 16000, LINGER = 2600;

const queue = [], anchors = new WeakMap();
let latest = 0;
let current, receipt, run, counts, focusBefore;

const words = (text) => text.split(" ").filter(Boolean);
const chair = (seat) => document.querySelector(`#felt [data-seat="${seat}"] .plate`);
const isLong = (moment) => !moment.matches(".brief");
const isTyping = () => document.activeElement.matches("textarea, select, input:is([type=text], [type=number], :not([type]))");

function collect() {
  const before = latest;
  for (const moment of document.querySelectorAll("#moments [data-moment]")) {
    if (+moment.dataset.moment <= latest) continue;
    latest = +moment.dataset.moment;
    queue.push({ moment: moment.cloneNode(true), receipt: byId("watched") });
  }
  // A brief moment gives way to a newer one, so that the felt never lags behind the game.
  const isFree = !current || (latest > before && !isLong(current));
  if (queue.length && !document.hidden && isFree) next();
  veil();
}

function next(isBusy = isTyping()) {
  stop();
  ({ moment: current, receipt } = queue.shift() ?? {});
  theatre.hidden = !current;
  if (!current) return leave();
  focusBefore ??= document.activeElement;
  theatre.className = isLong(current) ? "long" : "brief";
  screen.replaceChildren(current);
  theatre.querySelector(".cues .details")?.remove();
  byId("replay-moment").after(...current.querySelectorAll(".details"));
  if (!(isLong(current) && isBusy)) return play();
  counts = words(current.dataset.counts);
  enter("waiting");
  narrate("h2");
}

function narrate(parts) {
  const lines = [...current.querySelectorAll(parts)].flatMap((part) => [...part.cloneNode(true).childNodes, " "]);
  byId("narrator").replaceChildren(...lines);
}

function begin() {
  stop();
  if (receipt) sendReceipt(receipt, current.dataset.moment);
  receipt = undefined;
  narrate(isLong(current) ? "h2, .upshot, .reasons li" : ".caption, .ruling");
  if ((isLong(current) || "end" in current.dataset) && !isTyping()) openTab("play");
}

function sendReceipt(form, number) {
  const body = new URLSearchParams(new FormData(form));
  body.set("through", number);
  // If it is lost, the moment is only played once more.
  fetch(form.action, { method: "POST", body, headers: { "HX-Request": true }, keepalive: true }).catch(() => {});
}

function leave() {
  const hadFocus = document.activeElement === document.body || theatre.contains(document.activeElement);
  if (hadFocus) focusBefore?.focus({ preventScroll: true });
  focusBefore = undefined;
  theatre.className = theatre.dataset.state = "";
  veil();
}

function stop() {
  run?.abort();
  counts = undefined;
  limelight.replaceChildren();
}

function enter(state, button) {
  theatre.dataset.state = state;
  veil();
  if (button && !isTyping()) byId(button).focus({ preventScroll: true, focusVisible: document.activeElement.matches(":focus-visible") });
}

async function play() {
  begin();
  const { signal } = (run = new AbortController());
  const moment = current, beats = [...moment.querySelectorAll(".beat")];
  const wait = (time) => new Promise((go) => setTimeout(() => signal.aborted || go(), time));
  if (isLong(moment)) {
    sound("reveal");
    // With very large text the page scrolls, and the felt is not all in view.
    if (calm.matches || root.scrollHeight > innerHeight * 1.5) return finish();
    counts = words(moment.dataset.counts);
  }
  enter("playing", isLong(moment) && "skip-moment");
  const quick = Math.max(QUICKEST, Math.min(BEAT, ALL_BEATS / beats.length));
  for (const [index, beat] of beats.entries()) {
    const isOwn = beat.dataset.at && beat.dataset.at === byId("moments").dataset.viewer;
    moment.style.setProperty("--played", (index + 1) / beats.length);
    await playBeat(beat, isLong(moment) ? (isOwn ? BEAT : quick) : QUICKEST, wait);
  }
  if (isLong(moment)) return finish();
  await wait(queue.length ? LINGER / 2 : LINGER);
  next();
}

async function playBeat(beat, time, wait) {
  for (const other of beat.parentNode.children) other.classList.remove("now", "judged");
  limelight.replaceChildren();
  limelight.className = "";
  const seat = chair(beat.dataset.at), cards = beat.querySelectorAll(".turned .card");
  beat.classList.add("now");
  beat.classList.toggle("at-seat", Boolean(seat && !cards.length));
  beat.classList.toggle("repeats", Boolean(seat?.parentNode.querySelector(".speech") && !beat.matches(".good, .bad")));
  seat?.scrollIntoView({ block: "nearest" });
  layOut();
  if (seat) draw("spot", seat, true);
  cards.forEach((card, index) => turnOver(card, seat, time * 0.3, index * time * 0.08));
  if (cards.length || (isLong(current) && seat)) await wait(time * (cards.length ? 0.3 : 0.1));

  let landed = 0;
  for (const mark of beat.querySelectorAll(".mark")) {
    for (const at of words(mark.dataset.at).map(chair).filter(Boolean)) {
      const copy = draw(mark.className, at);
      copy.textContent = mark.textContent;
      copy.style.animationDelay = `${(landed++ % 5) * time * 0.03}ms`;
    }
  }
  if (landed && isLong(current)) await wait(time * 0.22);

  beat.classList.add("judged");
  limelight.className = "judged";
  if ("end" in current.dataset) celebrate(beat);
  else if (time > 2000 || !isLong(current)) sound(["good", "bad"].find((tone) => beat.classList.contains(tone)));
  await wait(time * 0.18);

  const passes = words(beat.dataset.passes).map((pass) => pass.split(":").map(chair));
  passes.forEach(([from, to], index) => travel(from, to, time * 0.2, (index / passes.length) * time * 0.06));
  if (passes.length) await wait(time * 0.2);
  for (const [at, count] of words(beat.dataset.counts).map((pair) => pair.split(":"))) {
    if (counts && counts[at] !== count) animate(chair(at)?.querySelector(".count"), { scale: [1.7, 1] }, { duration: 400 });
    if (counts) counts[at] = count;
  }
  veil();
  await wait(time * (isLong(current) ? 0.14 + !passes.length * 0.1 : 0));
}

function finish() {
  stop();
  enter("over", "close-moment");
}

const animate = (element, frames, timing) => calm.matches || element?.animate(frames, { easing: "ease-in-out", ...timing });

function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function draw(className, over, isSized) {
  const element = limelight.appendChild(document.createElement("span"));
  element.className = className;
  anchors.set(element, [over, isSized]);
  return pin(element);
}

function pin(element) {
  const [over, isSized] = anchors.get(element);
  const { width, height } = over.getBoundingClientRect(), frame = limelight.getBoundingClientRect();
  const [x, y] = middle(over);
  Object.assign(element.style, { left: `${x - frame.x}px`, top: `${y - frame.y}px` });
  element.style.setProperty("--height", `${height}px`);
  if (isSized) Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
  return element;
}

function offset(from, to) {
  const [[x, y], [toX, toY]] = [middle(from), middle(to)];
  return `${toX - x}px ${toY - y}px`;
}

function turnOver(card, seat, duration, delay) {
  const from = seat ? offset(card, seat) : "0 0";
  animate(card, [
    { translate: from, scale: 0.4, rotate: "y 180deg", "--face-down": 1 },
    { translate: "0 0", scale: 1.1, rotate: "y 180deg", "--face-down": 1, offset: 0.5 },
    { rotate: "y 90deg", "--face-down": 1, offset: 0.75 },
    { rotate: "y 90deg", "--face-down": 0, offset: 0.75 },
    { translate: "0 0", scale: 1, rotate: "y 0deg", "--face-down": 0 },
  ], { duration, delay, fill: "backwards" });
}

function travel(from, to, duration, delay) {
  if (!from) return;
  const card = draw("card back", from);
  const translate = ["0 0", offset(card, to ?? limelight)];
  animate(card, { translate, rotate: ["-20deg", "200deg"], opacity: [1, 1, 1, 1, 0] }, { duration: duration * 1.2, delay });
}

function celebrate(beat) {
  const winners = words(beat.querySelector(".mark").dataset.at);
  if (winners.includes(byId("moments").dataset.viewer)) sound("win");
  for (let index = 0; winners.length && index < 36; index++) {
    const at = chair(winners[index % winners.length]);
    if (!at) continue;
    const [angle, reach] = [index * 2.4, 50 + (index * 37) % 130];
    const translate = ["0 0", `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`];
    animate(draw("confetto", at), { translate, rotate: ["0deg", "400deg"], opacity: [1, 1, 0] }, { duration: 1800, delay: index * 14, easing: "ease-out" });
  }
}

// Until a reveal has been played, the felt shows the counts from before it.
function veil() {
  const pending = queue.find(({ moment }) => moment.dataset.counts)?.moment.dataset.counts;
  const shown = counts?.length ? counts : pending && words(pending);
  root.dataset.moments = shown ? "veiled" : "";
  shown?.forEach((count, seat) => chair(seat)?.querySelector(".count")?.setAttribute("data-was", count));
  layOut();
}

function layOut() {
  if (!current) return;
  // The first of each that is on the screen.
  const places = { felt: "#felt", centre: "#centre, #felt", pane: ".pane", seat: `[data-seat="${current.querySelector(".now")?.dataset.at}"] .plate` };
  // A phone's keyboard can leave no room for the felt.
  theatre.style.visibility = byId("felt").offsetHeight ? "" : "hidden";
  for (const [name, selectors] of Object.entries(places)) {
    const all = selectors.split(",").flatMap((selector) => [...document.querySelectorAll(selector)]);
    const box = all.find((each) => each.offsetHeight)?.getBoundingClientRect();
    for (const side of ["left", "top", "width", "height"]) theatre.style.setProperty(`--${name}-${side}`, `${box?.[side] ?? 0}px`);
  }
  // A phone that is turned, or a felt that is scrolled, moves the seats from under their marks.
  for (const element of limelight.children) if (anchors.get(element)[0].isConnected) pin(element);
}

async function replay(link) {
  const answer = await fetch(link.href).catch(() => undefined);
  if (!answer?.ok) return location.assign(link.href);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const moment = page.querySelector("[data-moment]");
  const details = moment.querySelector(".details");
  details?.setAttribute("href", details.hash);
  if (theatre.dataset.state === "waiting") queue.unshift({ moment: current, receipt });
  queue.unshift({ moment });
  next();
}

byId("watch-moment").onclick = play;
byId("skip-moment").onclick = () => {
  if (theatre.dataset.state === "waiting") begin();
  finish();
};
byId("replay-moment").onclick = play;
// The second tap of a double tap on Skip must not close the summary unread.
byId("close-moment").onclick = (event) => event.detail > 1 || next();

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-replay]");
  if (link) {
    event.preventDefault();
    replay(link);
  } else if (current && isLong(current) && theatre.dataset.state !== "waiting") {
    // Whoever turns to the table has done with this moment, and any other waits to be asked for.
    const isMovingOn = event.target.closest("#theatre .details, #at-the-table :is(a, button, input, label, summary)");
    if (isMovingOn) next(true);
  }
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !current || theatre.dataset.state === "waiting") return;
  if (isLong(current) && theatre.dataset.state === "playing") finish();
  else next();
});
document.addEventListener("visibilitychange", collect);
for (const change of ["resize", "scroll"]) addEventListener(change, layOut, true);
document.addEventListener("tab-opened", layOut);
// An observer runs before the next paint, so the new counts never show for a frame.
new MutationObserver(collect).observe(byId("at-the-table"), { childList: true, subtree: true, attributeFilter: ["data-moment"] });
document.addEventListener("shown", collect);
collect();
