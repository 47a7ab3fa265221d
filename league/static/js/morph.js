// Brings the page up to date by changing only what differs. An element that stays keeps its
// focus, its scroll position, and whatever the player has typed or chosen in it.

// A wrapper is known by the first id inside it, so that a label moves with its input.
const keyOf = (node) => node.id || node.querySelector?.("[id]")?.id;
const isAlike = (one, other) => one.nodeName === other.nodeName && keyOf(one) === keyOf(other);
// Named inputs can shadow a form's own properties, so attributes are read by method.
const isOurs = (node) => node.hasAttribute?.("data-client");

// A half-written post stays, even if its writer may no longer send it. What was around it goes.
function drop(node) {
  const box = node.querySelector?.("textarea");
  if (!box?.value) return node.remove();
  box.form.classList.add("unsent");
  if (node.contains(box.form) && node !== box.form) node.replaceWith(box.form);
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (isOurs(old) || old.nodeName === "TEXTAREA") return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(parent, fresh) {
  const olds = [...parent.childNodes].filter((node) => !node.classList?.contains("problem"));
  const wanted = new Set([...fresh.childNodes].map(keyOf));
  for (const node of [...fresh.childNodes]) {
    while (olds.length && keyOf(olds[0]) && !wanted.has(keyOf(olds[0]))) drop(olds.shift());
    const reach = keyOf(node) ? olds : olds.slice(0, 1);
    const found = reach.findIndex((old) => isAlike(old, node));
    if (found < 0) {
      parent.insertBefore(node, olds[0] ?? null);
      continue;
    }
    for (const passed of olds.splice(0, found)) drop(passed);
    morph(olds.shift(), node);
  }
  for (const left of olds) drop(left);
}

// A form that has moved to another part of the page takes its choices with it.
function carryOver(form) {
  const twin = document.getElementById(form.id);
  if (!twin) return;
  twin.replaceWith(form);
  morph(form, twin);
}

export const phaseShown = () => document.getElementById("phase")?.dataset.phase;

export function show(html) {
  const [forms, focused] = [[...document.forms], document.activeElement];
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.title = fresh.title;
  morph(document.getElementById("main"), fresh.getElementById("main"));
  forms.filter((form) => !form.isConnected).forEach(carryOver);
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  document.dispatchEvent(new Event("shown"));
}
