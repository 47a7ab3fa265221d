// Reads a move back as it is built. The site words it, so the rules are written only once.
import { request } from "./requests.js";

// By form, its latest change. A form that is blank again has none.
const changes = new WeakMap();
const reading = new WeakSet();

// One request at a time, and only the answer to the last change is shown.
async function readBack(form) {
  const change = Symbol();
  changes.set(form, change);
  if (reading.has(form)) return;
  reading.add(form);
  const output = form.querySelector("output");
  const mayShow = () => changes.get(form) === change;
  const fields = new URLSearchParams(new FormData(form));
  const answer = await request(form.dataset.preview, { fields, mayShow, target: output, swap: "innerMorph" });
  reading.delete(form);
  if (!changes.has(form)) return;
  if (!mayShow()) return readBack(form);
  output.removeAttribute("aria-busy");
  if (!answer?.ok) output.textContent = answer?.detail ?? "";
}

// A control may stand outside its form, as at a seat.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.matches("[data-preview]")) return;
  form.querySelector("output").setAttribute("aria-busy", "true");
  readBack(form);
});

document.addEventListener("reset", (event) => {
  changes.delete(event.target);
  const output = event.target.querySelector("output");
  output?.removeAttribute("aria-busy");
  if (output) output.defaultValue = "";
  output?.replaceChildren(); // Chromium's own reset leaves what a script has put there.
});

// A new hand can turn a true claim into a lie.
document.addEventListener("shown", ({ detail: { regions } }) => {
  for (const form of document.querySelectorAll("form[data-preview]")) {
    const isRedrawn = regions.some((id) => document.getElementById(id)?.contains(form));
    if (isRedrawn && changes.has(form)) readBack(form);
  }
});
