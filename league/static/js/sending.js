// Sends a table's forms without leaving the page, and sends them again if that fails.
import { catchUp, refresh } from "./live.js";
import { enqueue, entriesIn, outboxOf } from "./outbox.js";
import { complain, markTaps, withdrawComplaints } from "./outcomes.js";
import { inTurn, request, sending } from "./requests.js";
import { announce, update } from "./updates.js";

const DOUBLE_TAP_MS = 600;

// Empties the outbox, unless the site cannot be reached. Taps made meanwhile go with it.
async function deliver(outbox) {
  const outcome = { saved: [], refused: [] };
  const isLast = (tap) => sending.size === 1 && [...outbox.values()].every((each) => each === tap);
  for (const [key, tap] of outbox) {
    tap.isSent = true;
    // With more to follow, the site is not asked to draw anything.
    const send = isLast(tap) ? update : request;
    const answer = await send(tap.url, { fields: tap.fields, mayShow: () => isLast(tap) });
    tap.hasFailed = !answer || answer.status >= 500;
    if (tap.hasFailed) break;
    if (outbox.get(key) === tap) outbox.delete(key);
    outcome[answer.ok ? "saved" : "refused"].push(tap);
    outcome[answer.ok ? "answer" : "refusal"] = answer;
  }
  return outcome;
}

function clear(form) {
  for (const box of form.querySelectorAll("textarea")) box.defaultValue = "";
  for (const confirmation of form.querySelectorAll("details")) confirmation.open = false;
  // The main button's question stands outside its form.
  for (const control of form.elements) control.closest("details.confirm")?.removeAttribute("open");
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

function accept(form, answer, isUntouched) {
  const savesItself = "autosave" in form.dataset;
  // A form that saves itself is reset to what the site has drawn, so only once that is shown.
  if (isUntouched && (answer.regions || !savesItself)) clear(form);
  form.dispatchEvent(new Event("accepted", { bubbles: true }));
  announce(answer);
  if (!savesItself) shield();
}

const controlsOf = (taps) => [...taps].map((tap) => tap.control);

async function send(form) {
  const outbox = outboxOf(form);
  markTaps(controlsOf(outbox.values()), "pending");
  if (sending.has(form)) return;
  sending.add(form);
  const { answer, refusal, refused } = await inTurn(async () => {
    let entries;
    // As the answer arrives: it may then take choices away, which is no touch of the player's.
    const note = () => (entries = entriesIn(form));
    document.addEventListener("htmx:after:request", note);
    const outcome = await deliver(outbox);
    document.removeEventListener("htmx:after:request", note);
    sending.delete(form);
    withdrawComplaints(form);
    markTaps(controlsOf(outcome.saved), "saved");
    if (outbox.size) {
      complain(form, document.body.dataset.offline, () => send(form));
      markTaps(controlsOf(outbox.values()), "failed");
    } else if (outcome.answer) {
      accept(form, outcome.answer, entries === outcome.saved.at(-1).entries);
    }
    return outcome;
  });
  // The table has moved on, or an answer that was too old to show has had no successor.
  const isStale = refusal?.status === 409 || (answer && !answer.regions && !sending.size);
  await (isStale ? refresh() : catchUp());
  if (refusal) {
    complain(form, refusal.detail);
    markTaps(controlsOf(refused), "failed");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest(".scripted")) return;
  event.preventDefault();
  // Enter presses that button, though it is hidden. Only in a box to type in does it mean "send".
  if (event.submitter?.matches(".no-script") && !document.activeElement.matches("[type=text], [type=number]")) return;
  enqueue(form, event.submitter);
  send(form);
  event.submitter?.dispatchEvent(new Event("sent", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  const form = target.form;
  if (!form?.matches(".scripted form[data-autosave]") || !form.reportValidity()) return;
  enqueue(form, target);
  send(form);
});
