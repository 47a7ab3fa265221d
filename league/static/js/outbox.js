// What the site has not answered yet. Sent again, each tap keeps its nonce, so it acts once.
import { fieldsOf, request } from "./requests.js";

// By form, oldest first. A later tap with the same key takes the place of an earlier one.
const outboxes = new Map();

export const outboxOf = (form) => outboxes.get(form) ?? outboxes.set(form, new Map()).get(form);

const ENTRIES = ":checked, textarea, [type=text], [type=number]";
export const entriesIn = (form) =>
  [...form.querySelectorAll(ENTRIES)].map((entry) => entry.id + entry.value).join();

// A control inside [data-alone] is sent without the form's other such parts, so that a page which
// is out of date cannot undo what another device has saved.
function changedFields(form, control) {
  const fields = fieldsOf(form, control?.type === "submit" ? control : null);
  if (!control?.closest("[data-alone]")) return fields;
  for (const other of form.querySelectorAll("[data-alone] [name]")) {
    if (other.name !== control.name) fields.delete(other.name);
  }
  return fields;
}

// `control` is the button that was tapped, or the choice that was changed.
export function enqueue(form, control) {
  const outbox = outboxOf(form);
  const url = control?.getAttribute("formaction") ?? form.getAttribute("action");
  const [fields, entries] = [changedFields(form, control), entriesIn(form)];
  fields.set("once", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const gist = [url, fields.get("phase"), control?.name, control?.value, entries].join();
  // Where each tap is saved, each counts. Elsewhere a repeat is the same move, and a different
  // move replaces one that failed.
  if (!("autosave" in form.dataset)) {
    if ([...outbox.values()].at(-1)?.gist === gist) return;
    for (const [key, tap] of outbox) if (tap.hasFailed) outbox.delete(key);
  }
  const key = control?.closest("[data-alone]") ?? Symbol();
  const replaced = outbox.get(key);
  outbox.delete(key);
  outbox.set(key, { url, fields, entries, gist, mustWait: replaced?.isSent || replaced?.mustWait });
}

// The site answers with a redirect to the table, which is not worth fetching after every tap.
export function post(tap, options) {
  tap.isSent = true;
  return request(tap.url, tap.fields, { redirect: "manual", ...options });
}

// A form that has gone with its phase has nothing more to send.
const waiting = () => [...outboxes].filter(([form, outbox]) => form.isConnected && outbox.size);

addEventListener("beforeunload", (event) => {
  if (waiting().length) event.preventDefault();
});

// A phone gives no such warning, and may never wake this page. These requests outlive it. They may
// arrive in any order, so only separate parts go, and none that could overtake its own earlier tap.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  for (const [key, tap] of waiting().flatMap(([, outbox]) => [...outbox])) {
    if (key instanceof Element && !tap.mustWait) post(tap, { keepalive: true }).catch(() => {});
  }
});
