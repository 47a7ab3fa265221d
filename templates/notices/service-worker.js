// Shows pushes, and opens their page. It caches no page, since any may hold a secret.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  // A table's newer push takes the place of its older one.
  const options = { body, tag: path, renotify: true, data: path, icon: "{{ identity.icons.192 }}" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});

// Not every browser says which subscription it has replaced, so the worker keeps a note of it.
const NOTE = "/subscription";
const describe = (subscription) => ({
  ...subscription.toJSON(),
  siteKey: [...new Uint8Array(subscription.options.applicationServerKey)],
});

async function saveNote(subscription) {
  const cache = await caches.open("push");
  await cache.put(NOTE, new Response(JSON.stringify(describe(subscription))));
}

async function noteSubscription() {
  const subscription = await self.registration.pushManager.getSubscription();
  if (subscription) await saveNote(subscription);
}

async function renew({ oldSubscription, newSubscription }) {
  const note = await caches.match(NOTE);
  const old = oldSubscription ? describe(oldSubscription) : await note?.json();
  if (!old) return;
  const options = { userVisibleOnly: true, applicationServerKey: new Uint8Array(old.siteKey) };
  const subscription = newSubscription ?? (await self.registration.pushManager.subscribe(options));
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ old_endpoint: old.endpoint, old_auth: old.keys.auth, endpoint, ...keys });
  const answer = await fetch("{% url 'renew-device' %}", { method: "POST", body, credentials: "omit" });
  if (answer.ok) await saveNote(subscription);
}

self.addEventListener("activate", (event) => event.waitUntil(noteSubscription()));
self.addEventListener("message", (event) => event.waitUntil(noteSubscription()));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
