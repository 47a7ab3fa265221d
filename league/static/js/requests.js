// Requests that go through htmx, which swaps in what they bring. base.html configures it.

export const live = () => document.getElementById("live")?.dataset ?? {};

// What was asked is handed to htmx as the event that caused the request.
const askedIn = ({ detail }) => detail.ctx.sourceEvent?.asked;

document.addEventListener("htmx:config:request", (event) => {
  const fields = askedIn(event)?.fields;
  if (fields) event.detail.ctx.request.body = fields;
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  const asked = askedIn(event);
  if (!asked) return;
  const ok = response.status < 400;
  // A refusal is JSON. Any other error is a proxy's, so the site was not reached.
  if (ok || response.headers.get("Content-Type") === "application/json") {
    asked.answer = { status: response.status, ok, detail: ok ? "" : JSON.parse(text).detail };
  }
});

document.addEventListener("htmx:before:swap", (event) => {
  const asked = askedIn(event);
  if (!asked) return;
  if (asked.answer?.status !== 200 || !asked.mayShow()) event.preventDefault();
  else asked.answer.regions = event.detail.tasks.map(({ target }) => target?.id).filter(Boolean);
});

// Gives null if the site cannot be reached. An answer that was shown names its `regions`.
export async function request(url, { fields, mayShow = () => true, ...context }) {
  const asked = { fields, mayShow, answer: null };
  await htmx.ajax(fields ? "POST" : "GET", url, { swap: "none", event: { asked }, ...context });
  return asked.answer;
}

// Whatever redraws the page takes its turn, so an old answer never paints over a new one.
let last = Promise.resolve();

export function inTurn(job) {
  const done = last.then(job);
  last = done.catch(() => {});
  return done;
}

// The forms that are on their way. The answer to the last of them is the one to show.
export const sending = new Set();
