// Sends a table's forms without leaving the page, and says so when that fails.
import { fetchPage, refresh } from "./live.js";
import { phaseShown, show } from "./morph.js";
import { complain, withdrawComplaints } from "./problems.js";
import { fieldsOf, inTurn, request, sending } from "./requests.js";

// By form: what the site has not answered yet, oldest first. Sent again, each keeps its key.
const outboxes = new WeakMap();

const ENTRIES = ":checked, textarea, [type=text], [type=number]";
const entriesIn = (form) =>
  [...form.querySelectorAll(ENTRIES)].map((entry) => entry.id + entry.value).join();

function enqueue(form, submitter) {
  const fields = fieldsOf(form, submitter);
  fields.set("once", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const entries = entriesIn(form);
  const gist = [fields.get("phase"), submitter?.name, submitter?.value, entries].join();
  const outbox = outboxes.get(form) ?? [];
  outboxes.set(form, outbox);
  // Where each tap is saved, each counts. Elsewhere a repeat is the same move, and a different
  // move replaces one that failed.
  if (!("autosave" in form.dataset)) {
    if (outbox.at(-1)?.gist === gist) return;
    if (!sending.has(form)) outbox.length = 0;
  }
  outbox.push({ fields, entries, gist });
}

async function post(form, fields) {
  const answer = await request(form.action, fields);
  // The answer is the plain table, without the earlier posts that the address may ask for.
  return answer.ok && location.search ? fetchPage() : answer;
}

// Empties the outbox, unless the site cannot be reached.
async function deliver(form, outbox) {
  const outcome = {};
  while (outbox.length) {
    const answer = await post(form, outbox[0].fields).catch(() => null);
    if (!answer || answer.status >= 500) break;
    const { entries } = outbox.shift();
    Object.assign(outcome, answer.ok ? { page: answer.text, entries } : { refusal: answer });
  }
  return outcome;
}

function clear(form) {
  for (const box of form.querySelectorAll("textarea")) box.defaultValue = "";
  for (const confirmation of form.querySelectorAll("details")) confirmation.open = false;
  form.reset();
}

function accept(form, { page, entries }) {
  const isUntouched = entriesIn(form) === entries;
  const [phase, isMove] = [phaseShown(), form.closest("#at-the-table")];
  // With more on its way, this page is old already.
  if (!sending.size) show(page);
  if (isUntouched && !(sending.size && "autosave" in form.dataset)) clear(form);
  // What a move brings about is told at the top.
  if (isMove && phaseShown() !== phase) document.getElementById("main").scrollIntoView();
}

async function send(form) {
  if (sending.has(form)) return;
  sending.add(form);
  const outbox = outboxes.get(form);
  const { refusal } = await inTurn(async () => {
    const outcome = await deliver(form, outbox);
    sending.delete(form);
    withdrawComplaints(form);
    if (outbox.length) complain(form, document.body.dataset.offline, () => send(form));
    else if (outcome.page) accept(form, outcome);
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

document.addEventListener("change", (event) => {
  event.target.closest("form[data-autosave]")?.requestSubmit();
});
