// Copying, and the phone's own way to share. Without this, the text is copied by hand.
const status = document.getElementById("copied");
const send = document.getElementById("send");

document.getElementById("sharing").hidden = false;
for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const box = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(box.value);
      status.textContent = status.dataset.done;
    } catch { // There is no clipboard without https, and a browser may refuse.
      box.focus();
      status.textContent = status.dataset.failed;
    }
  });
}

send.hidden = !navigator.share;
send.addEventListener("click", () => {
  // No markup, which only Discord would read. Closing the sheet rejects, and is no fault.
  navigator.share({ title: send.dataset.title, url: document.getElementById("link").value }).catch(() => {});
});
