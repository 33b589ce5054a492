// Keeps the site for offline play. A new build waits until every tab of the old one has closed, so the
// files of a game in progress never change under it.

/** `cargo xtask web` fills these in. @type {{ version: string, files: string[] }} */
const BUILD = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const family = `undelve ${worker.registration.scope} `;
const cacheName = family + BUILD.version;

worker.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ it) => it.startsWith(family) && it !== cacheName;
  event.waitUntil(caches.keys().then((all) => Promise.all(all.filter(isOld).map((it) => caches.delete(it)))));
});

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  event.respondWith(caches.match(file, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});
