{% load static %}// Shows pushes, and opens their page. It caches nothing, since any page may hold a secret.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  // A table's newer push takes the place of its older one.
  const options = { body, tag: path, renotify: true, data: path, icon: "{% static 'icons/192.png' %}" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
