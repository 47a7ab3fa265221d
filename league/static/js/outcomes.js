// Shows what came of a tap: that it is on its way, that it is saved, or why it was not taken.
import { live } from "./requests.js";

const SAVED_MS = 2000;
let timer;

// `state` is "pending", "saved" or "failed".
export function markTaps(controls, state) {
  const mark = document.getElementById("tap-mark");
  const unmark = (states) => {
    for (const marked of document.querySelectorAll(states)) delete marked.dataset.tap;
    mark.textContent = "";
  };
  clearTimeout(timer);
  unmark("[data-tap=saved]");
  for (const each of [mark, ...controls]) each?.setAttribute("data-tap", state);
  mark.textContent = mark.getAttribute(`data-when-${state}`);
  if (state === "saved") timer = setTimeout(unmark, SAVED_MS, "[data-tap=saved]");
}

// By form. They stand outside every region, so that no update takes them away.
const problems = new Map();

export function complain(form, sentence, retry) {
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
  withdraw((other) => other === form);
  problems.set(form, { problem, isRefusal: !retry });
  document.getElementById("problems").append(problem);
  problem.scrollIntoView({ block: "nearest" });
}

function withdraw(isOver) {
  for (const [form, { problem, isRefusal }] of problems) {
    if (!isOver(form, isRefusal)) continue;
    problem.remove();
    problems.delete(form);
    for (const marked of [...form.elements, document.getElementById("tap-mark")]) {
      if (marked.dataset.tap !== "failed") continue;
      delete marked.dataset.tap;
      if (marked.id === "tap-mark") marked.textContent = "";
    }
  }
}

// A refusal is of the last tap. What may not have been sent still has to be.
export const withdrawComplaints = (form) =>
  withdraw((other, isRefusal) => other === form || isRefusal || !other.isConnected);

// Once the move is changed, its read-back says what is wrong with it, if anything.
document.addEventListener("change", ({ target }) => {
  withdraw((form, isRefusal) => isRefusal && form === target.form && form.matches("[data-preview]"));
});

let phase = live().phase;

document.addEventListener("shown", () => {
  const was = phase;
  phase = live().phase;
  if (phase !== was) withdraw((form, isRefusal) => isRefusal && !form.querySelector("textarea"));
});
