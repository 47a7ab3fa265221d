// What the site has not answered yet. Sent again, each tap keeps its nonce, so it acts once.

// By form, oldest first. A later tap with the same key takes the place of an earlier one.
const outboxes = new Map();

export const outboxOf = (form) => outboxes.get(form) ?? outboxes.set(form, new Map()).get(form);

const ENTRIES = ":checked, textarea, [type=text], [type=number]";
export const entriesIn = (form) =>
  [...form.elements].filter((each) => each.matches(ENTRIES)).map((each) => each.id + each.value).join();

// A control inside [data-alone] is sent without the form's other such parts, so that a page which
// is out of date cannot undo what another device has saved.
function changedFields(form, control) {
  const submitter = control?.type === "submit" ? control : null;
  const fields = new URLSearchParams(new FormData(form, submitter));
  if (!control?.closest("[data-alone]")) return fields;
  for (const other of form.elements) {
    if (other.matches("[data-alone] [name]") && other.name !== control.name) fields.delete(other.name);
  }
  return fields;
}

// `control` is the button that was tapped, or the choice that was changed.
export function enqueue(form, control) {
  const outbox = outboxOf(form);
  const action = control?.getAttribute("formaction") ?? form.getAttribute("action");
  // The answer is for the page as it stands, which its query is part of.
  const url = new URL(action, location);
  url.search ||= location.search;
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
  const mustWait = replaced?.isSent || replaced?.mustWait;
  outbox.set(key, { url: url.pathname + url.search, control, fields, entries, gist, mustWait });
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
    if (!(key instanceof Element) || tap.mustWait) continue;
    tap.isSent = true;
    const headers = { "HX-Request": "true" };
    fetch(tap.url, { method: "POST", body: tap.fields, headers, keepalive: true }).catch(() => {});
  }
});
