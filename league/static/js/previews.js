// Reads a move back as it is built. The site words it, so the rules are written only once.
import { fieldsOf, request } from "./requests.js";

const latest = new WeakMap();

async function readBack(form) {
  const output = form.querySelector("output");
  const asked = request(form.dataset.preview, fieldsOf(form)).catch(() => null);
  latest.set(form, asked);
  const answer = await asked;
  if (latest.get(form) !== asked) return;
  output.removeAttribute("aria-busy");
  if (!answer?.ok) output.textContent = answer?.detail ?? "";
  // A screen reader would say the same words again.
  else if (output.innerHTML !== answer.text.trim()) output.innerHTML = answer.text.trim();
}

document.addEventListener("change", (event) => {
  const form = event.target.closest("form[data-preview]");
  if (!form) return;
  form.querySelector("output").setAttribute("aria-busy", "true");
  readBack(form);
});

document.addEventListener("reset", (event) => {
  latest.delete(event.target);
  const output = event.target.querySelector("output");
  output?.removeAttribute("aria-busy");
  if (output) output.defaultValue = "";
  output?.replaceChildren(); // Chromium's own reset leaves what a script has put there.
});

// A new hand can turn a true claim into a lie.
document.addEventListener("shown", () => {
  for (const form of document.querySelectorAll("form[data-preview]")) {
    if (latest.has(form)) readBack(form);
  }
});
