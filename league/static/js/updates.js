// Asks for the regions that this page lacks, and tells other scripts once they are shown.
import { live, request, sending } from "./requests.js";

let mustRedrawAll = false;
// Each token that the page has shown. The stream may name one of them late.
export const tokensShown = new Set([live().token]);

export function distrustPage() {
  mustRedrawAll = true;
}

// A morph keeps an element's focus, unless it has to move the element.
let focused;
document.addEventListener("htmx:before:swap", () => (focused = document.activeElement));

// With `fields` it sends a form first. The answer is not shown if `mayShow` finds it old.
export async function update(url, options) {
  const page = document.getElementById("live")
    ? { headers: { "X-Versions": mustRedrawAll ? "none" : live().versions } }
    : { selectOOB: "#masthead:outerMorph,#main:outerMorph" };
  const answer = await request(url, { mayShow: () => !sending.size, ...page, ...options });
  if (answer?.regions) {
    mustRedrawAll = false;
    tokensShown.add(live().token);
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  }
  return answer;
}

export function announce(answer) {
  const regions = answer?.regions;
  if (regions) document.dispatchEvent(new CustomEvent("shown", { detail: { regions } }));
}
