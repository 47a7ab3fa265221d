// Subscribes this browser to pushes. Only the page of notice settings loads it.
const form = document.getElementById("push");
const part = (name) => document.getElementById(`push-${name}`);
const bytesOf = (buffer) => [...new Uint8Array(buffer)];

function isForThisSite(subscription) {
  const key = btoa(String.fromCharCode(...bytesOf(subscription.options.applicationServerKey)));
  return key.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") === form.dataset.key;
}

async function listingOf({ endpoint }) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  const hex = bytesOf(digest).map((byte) => byte.toString(16).padStart(2, "0"));
  return document.querySelector(`[data-device="${hex.join("")}"]`);
}

async function subscribe(pushManager) {
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
  for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) {
    form.elements[name].value = value;
  }
  form.submit();
}

// All of this comes first, since Safari subscribes only in direct answer to a tap.
async function offer() {
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager, active } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.getSubscription();
  let listing = null;
  if (subscription && isForThisSite(subscription)) listing = await listingOf(subscription);
  else await subscription?.unsubscribe(); // The site has a new key.
  listing?.querySelector("b").removeAttribute("hidden");
  if (listing) active.postMessage("The site knows this subscription.");
  part("unable").hidden = true;
  part("offer").hidden = Boolean(listing);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    subscribe(pushManager).catch(() => part("failed").removeAttribute("hidden"));
  });
}

// If it fails, the page already says that this browser cannot take pushes.
if ("PushManager" in window) offer().catch(() => {});
