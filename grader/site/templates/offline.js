// Keeps the whole site for use offline. Pages come from the network while there is one.
const FILES = {{ files | tojson }};
const SITE = `site ${registration.scope} `;
const CACHE = `${SITE}{{ version }}`;

addEventListener("install", (event) => {
  const fresh = FILES.map((it) => new Request(it, { cache: it.startsWith("files/") ? "force-cache" : "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(SITE) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((it) => caches.delete(it))));
  event.waitUntil(cleared.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const path = event.request.url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (!FILES.includes(path)) return;
  const kept = () => caches.match(path, { cacheName: CACHE });
  event.respondWith(
    path.startsWith("files/")
      ? kept().then((it) => it ?? fetch(event.request))
      : fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(4000) }).then((it) => (it.redirected ? kept() : it), kept),
  );
});
