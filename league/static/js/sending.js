// Sends a table's forms without leaving the page, and says so when that fails.
import { fetchPage, refresh } from "./live.js";
import { phaseShown, show } from "./morph.js";
import { enqueue, entriesIn, outboxOf, post } from "./outbox.js";
import { complain, withdrawComplaints } from "./problems.js";
import { inTurn, sending } from "./requests.js";

const DOUBLE_TAP_MS = 600;

// Empties the outbox, unless the site cannot be reached. Taps made meanwhile go with it.
async function deliver(outbox) {
  const outcome = {};
  for (const [key, tap] of outbox) {
    let answer = await post(tap).catch(() => null);
    if (answer?.ok && outbox.size === 1) answer = await fetchPage().catch(() => null);
    tap.hasFailed = !answer || answer.status >= 500;
    if (tap.hasFailed) break;
    if (outbox.get(key) === tap) outbox.delete(key);
    Object.assign(outcome, answer.ok ? { page: answer.text, entries: tap.entries } : { refusal: answer });
  }
  return outcome;
}

function clear(form) {
  for (const box of form.querySelectorAll("textarea")) box.defaultValue = "";
  for (const confirmation of form.querySelectorAll("details")) confirmation.open = false;
  form.reset();
}

let finger;
document.addEventListener("click", (event) => {
  finger = event.detail ? [event.clientX, event.clientY] : null;
});

// The second half of a double tap must not press whatever has slid under the finger.
function shield() {
  const control = finger && document.elementFromPoint(...finger)?.closest("a, button, label, summary");
  control?.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);
}

function accept(form, { page, entries }) {
  const isUntouched = entriesIn(form) === entries;
  const [phase, isMove] = [phaseShown(), form.closest("#at-the-table")];
  const savesItself = "autosave" in form.dataset;
  // With more on its way, this page is old already.
  if (page && !sending.size) show(page);
  if (isUntouched && !(sending.size && savesItself)) clear(form);
  // What a move brings about is told at the top.
  if (isMove && phaseShown() !== phase) document.getElementById("main").scrollIntoView();
  if (!savesItself) shield();
}

async function send(form) {
  if (sending.has(form)) return;
  sending.add(form);
  const outbox = outboxOf(form);
  const { refusal } = await inTurn(async () => {
    const outcome = await deliver(outbox);
    sending.delete(form);
    withdrawComplaints(form);
    if (outbox.size) complain(form, document.body.dataset.offline, () => send(form));
    else if ("page" in outcome) accept(form, outcome);
    return outcome;
  });
  if (refusal?.status === 409) await refresh().catch(() => {});
  if (refusal) complain(form, refusal.detail);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest(".scripted")) return;
  event.preventDefault();
  if (event.submitter?.matches(".no-script")) return; // Enter presses it, though it is hidden.
  enqueue(form, event.submitter);
  send(form);
  event.submitter?.dispatchEvent(new Event("sent", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  const form = target.closest(".scripted form[data-autosave]");
  if (!form?.reportValidity()) return;
  enqueue(form, target);
  send(form);
});
