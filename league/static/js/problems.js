// Says beside a form why it was not taken.
import { phaseShown } from "./morph.js";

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
  // A form that was too late may have gone with its phase.
  if (form.isConnected) form.append(problem);
  else document.getElementById("play").prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
}

export function withdrawComplaints(form) {
  for (const problem of document.querySelectorAll(".problem")) {
    if (problem.parentNode === form || !problem.closest("form")) problem.remove();
  }
}

// Once the move is changed, its read-back says what is wrong with it, if anything.
document.addEventListener("change", ({ target }) => {
  target.closest("form[data-preview]")?.querySelector(".problem:not(:has(button))")?.remove();
});

let phase = phaseShown();

// A refusal is about its own phase. What may not have been sent still has to be.
document.addEventListener("shown", () => {
  const was = phase;
  phase = phaseShown();
  if (phase === was) return;
  for (const refusal of document.querySelectorAll("#at-the-table .problem:not(:has(button))")) {
    refusal.remove();
  }
});
