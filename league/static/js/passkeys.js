// Shows a passkey's form where the browser can use one. allauth's script does the rest.
const form = document.querySelector("form[data-passkey]");
const failed = document.getElementById("passkey-failed");
// A passkey belongs to a domain, so a site that goes by its IP address can have none.
const hasDomain = !/^[\d.]+$|^\[/.test(location.hostname);

if (window.PublicKeyCredential && hasDomain) {
  form.hidden = false;
  document.getElementById("passkey-unable")?.remove();
  const button = "passkey";
  window.allauth.webauthn.forms[document.querySelector("script[data-task]").dataset.task]({
    ids: {
      add: button,
      authenticate: button,
      login: button,
      credential: form.elements.credential.id,
      passwordless: form.elements.passwordless?.id,
      data: "passkey-options",
    },
  });
  // Enter in the name's field would send the form without a passkey.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.getElementById(button).click();
  });
  form.addEventListener("click", () => (failed.hidden = true));
  document.addEventListener("allauth.error", (event) => {
    event.preventDefault();
    failed.hidden = false;
  });
}
