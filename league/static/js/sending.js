// Sends a table's forms without leaving the page, and says so when that fails.
import { refresh } from "./live.js";
import { show } from "./morph.js";
import { fieldsOf, inTurn, request } from "./requests.js";

// By form: the last thing sent that the site has not answered. Sent again, it keeps its key.
const unanswered = new WeakMap();
const busy = new WeakSet();
let queued = 0;

function keyed(form, fields) {
  const said = new URLSearchParams(fields);
  said.delete("csrfmiddlewaretoken");
  said.delete("once");
  if (unanswered.get(form)?.said !== String(said)) {
    const once = crypto.getRandomValues(new Uint32Array(4)).join("-");
    unanswered.set(form, { said: String(said), once });
  }
  fields.set("once", unanswered.get(form).once);
  return fields;
}

function complain(form, sentence, retry) {
  const problem = document.createElement("p");
  problem.className = "problem note error spread";
  problem.setAttribute("role", "alert");
  problem.append(sentence);
  if (retry) {
    const again = Object.assign(document.createElement("button"), { type: "button" });
    again.append(document.body.dataset.again);
    again.addEventListener("click", retry);
    problem.append(again);
  }
  // A form that was too late may have gone with its phase.
  if (form.isConnected) form.append(problem);
  else document.getElementById("play").prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
}

function clear(form, fields) {
  const typedSince = [...form.querySelectorAll("textarea")].some(
    (box) => box.value !== fields.get(box.name),
  );
  if (typedSince) return;
  for (const box of form.querySelectorAll("textarea")) box.defaultValue = "";
  for (const confirmation of form.querySelectorAll("details")) confirmation.open = false;
  form.reset();
}

async function send(form, fields) {
  busy.add(form);
  queued += 1;
  const answer = await inTurn(async () => {
    const answer = await request(form.action, fields).catch(() => null);
    queued -= 1;
    for (const problem of document.querySelectorAll(".problem")) {
      if (problem.parentNode === form || !problem.closest("form")) problem.remove();
    }
    // With more taps on their way, this answer's page is old already.
    if (answer?.ok && !queued) show(answer.text);
    if (answer?.ok && !(queued && "autosave" in form.dataset)) clear(form, fields);
    return answer;
  });
  busy.delete(form);
  if (!answer || answer.status >= 500) {
    complain(form, document.body.dataset.offline, () => send(form, fields));
    return;
  }
  unanswered.delete(form);
  if (answer.status === 409) await refresh().catch(() => {});
  if (!answer.ok) complain(form, answer.detail);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest(".scripted")) return;
  event.preventDefault();
  if (busy.has(form) && !("autosave" in form.dataset)) return;
  send(form, keyed(form, fieldsOf(form, event.submitter)));
  event.submitter?.dispatchEvent(new Event("sent", { bubbles: true }));
});

document.addEventListener("change", (event) => {
  event.target.closest("form[data-autosave]")?.requestSubmit();
});
