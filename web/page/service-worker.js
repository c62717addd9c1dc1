// Keeps a copy of the whole page, so that the game opens with no network.
//
// Each version of the page has a cache of its own, which is filled completely or not at all. Only
// then does it take the last one's place. updates.js is the page's side of that.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * The hash of each of the page's files, by its name. scripts/build-web fills this in, which also
 * makes this script differ whenever any file does. That is how a browser notices a new version.
 * @type {Record<string, string>}
 */
const FILE_HASHES = {};
const VERSION = "PAGE_VERSION";

/** Copies of the game in other folders of the same site have caches of their own. */
const CACHE_PREFIX = `phasewing ${worker.registration.scope} `;
const CACHE_NAME = CACHE_PREFIX + VERSION;

/** A file with the wrong hash fails this, as one does while a new version is being uploaded. */
async function fillCache() {
  const requests = Object.entries(FILE_HASHES).map(
    // Many hosts redirect index.html to its folder, and a redirected answer cannot open a page.
    ([name, integrity]) =>
      new Request(name === "index.html" ? "./" : name, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE_NAME)).addAll(requests);
  await worker.skipWaiting();
}

async function deleteOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME) await caches.delete(name);
  }
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(url, { cacheName: CACHE_NAME, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOtherVersions()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
