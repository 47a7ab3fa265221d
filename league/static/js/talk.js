// Talk: drafts, saying which posts have been seen, and the list of rooms.
import { keepDraft, readDraft } from "./drafts.js";

const TABS = { "talk-read": "#tab-talk .unread", "diary-read": "#tab-confessional .unread" };

const keep = (form) => keepDraft(form.dataset.draft, form.querySelector("textarea").value);
const restored = new WeakSet();

function restoreDrafts() {
  for (const box of document.querySelectorAll("[data-draft] textarea")) {
    if (!restored.has(box)) box.value ||= readDraft(box.form.dataset.draft) ?? "";
    restored.add(box);
  }
}

const reported = new Set();

// Posts count as read once their thread is on the screen, and not because the page holds them.
function reportRead() {
  for (const [id, badge] of Object.entries(TABS)) {
    const form = document.getElementById(id);
    if (!form || document.hidden || !form.parentElement.getClientRects().length) continue;
    const body = new URLSearchParams(new FormData(form));
    const mark = `${body.get("room")} ${body.get("number")}`;
    const count = document.querySelector(badge);
    if (count) count.textContent = Number(form.dataset.elsewhere) || "";
    if (reported.has(mark)) continue;
    reported.add(mark);
    fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true })
      .then((answer) => answer.ok || reported.delete(mark))
      .catch(() => reported.delete(mark));
  }
}

// A thread opens at its end, unless the first unread post is above that.
function showFirstUnread() {
  for (const post of document.querySelectorAll(".first-unread")) {
    const thread = post.closest(".thread");
    thread.scrollTop += Math.min(post.getBoundingClientRect().top - thread.getBoundingClientRect().top, 0);
  }
}

function filterRooms() {
  const wanted = document.getElementById("room-filter")?.value.trim().toLowerCase() ?? "";
  for (const room of document.querySelectorAll(".room-list li")) {
    room.hidden = !room.textContent.toLowerCase().includes(wanted);
  }
}

// One to seven others make a private talk.
function checkPartners() {
  const form = document.getElementById("begin-talk");
  const chosen = form?.querySelectorAll(":checked").length;
  if (form) form.querySelector("button").disabled = !chosen || chosen > form.dataset.most;
}

function refresh() {
  restoreDrafts();
  filterRooms();
  checkPartners();
  reportRead();
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft) keep(target.form);
  else if (target.closest(".room-list")) refresh();
});

// The box is empty by now, unless its writer has gone on typing.
document.addEventListener("accepted", ({ target: form }) => {
  if (!form.dataset?.draft) return;
  keep(form);
  form.closest(".chat").querySelector(".thread").scrollTop = 0;
});

document.addEventListener("keydown", (event) => {
  const send = event.target.closest(".composer")?.querySelector("button");
  if (send && event.key === "Enter" && (event.ctrlKey || event.metaKey)) send.click();
});

document.addEventListener("click", ({ target }) => {
  const box = target.closest(".chat")?.querySelector(".composer:not(.closed) textarea");
  if (box && target.matches(".by .name")) {
    box.setRangeText(`${/\S$/.test(box.value.slice(0, box.selectionStart)) ? " " : ""}@${target.textContent} `, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    keep(box.form);
  }
  // The link to the room that is open loads nothing.
  if (target.closest(".room-list a")) document.getElementById("rooms").open = false;
});

document.addEventListener("shown", refresh);
document.addEventListener("visibilitychange", reportRead);
document.addEventListener("toggle", reportRead, true);
document.addEventListener("tab-opened", () => {
  showFirstUnread();
  reportRead();
});
addEventListener("resize", reportRead);
showFirstUnread();
refresh();
