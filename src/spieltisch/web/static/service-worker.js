// Shows alerts while no page is open. It caches nothing, so old scripts never meet new pages.
const worker = /** @type {any} */ (self);

/** @param {string} path */
async function show(path) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const found = windows.find(({ url }) => new URL(url).pathname === path && !new URL(url).search);
  await (found ? found.focus() : worker.clients.openWindow(path));
}

/** @param {PushSubscriptionOptionsInit} options */
async function subscribeAgain(options) {
  const body = JSON.stringify(await worker.registration.pushManager.subscribe(options));
  await fetch("/web/me/alerts", {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body,
  });
}

worker.addEventListener("install", () => worker.skipWaiting());

// Every push must show a notification, or Safari ends the subscription.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, path, tag } = event.data.json();
  const options = { body: text, tag, renotify: true, data: path, icon: "/static/icons/192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => {
  if (event.oldSubscription) event.waitUntil(subscribeAgain(event.oldSubscription.options));
});
