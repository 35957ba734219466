// The service worker, which keeps a copy of the site so that it works without the network.

/** Several sites may share one origin, and so its caches. */
const PREFIX = `ttt ${registration.scope} `;
const CACHE = `${PREFIX}RELEASE`;

/** These change under one address, so the network is asked first. */
const ENTRANCES = ["./", "offer.json", "manifest.json", "icon.svg"];
const PATIENCE_MS = 2000;

addEventListener("install", (event) => {
  const requests = [...ENTRANCES, ..."RELEASE_FILES".split(" ")].map((path) => new Request(path, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

// The release before this one is kept too, for a tab that is still running it.
addEventListener("activate", (event) => {
  const earlier = caches.keys().then((names) => names.filter((name) => name.startsWith(PREFIX) && name !== CACHE));
  event.waitUntil(earlier.then((names) => Promise.all(names.slice(0, -1).map((name) => caches.delete(name)))).then(() => clients.claim()));
});

async function answer(request) {
  const path = new URL(request.url).pathname.slice(new URL(registration.scope).pathname.length).replace(/^(index\.html)?$/, "./");
  if (!ENTRANCES.includes(path)) return (await caches.match(request)) ?? fetch(request);
  const [cache, late] = [await caches.open(CACHE), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))];
  const asked = fetch(path, { cache: "no-cache" });
  const fresh = await Promise.race([asked.catch(() => null), late]);
  // The settings can change without a new release. The page itself is kept only with its own files.
  if (fresh?.ok && path === "offer.json") await cache.put(path, fresh.clone());
  return fresh?.ok ? fresh : (await cache.match(path)) ?? asked;
}

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
