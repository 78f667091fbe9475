// Caches the site for use offline. The host is asked first, so a rebuilt site shows at the next
// load. The cached copy is used if the host is unreachable, fails or times out.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Sites may share a host.
const openCache = () => caches.open(`tengen ${worker.registration.scope}`);

const mostSilentMilliseconds = 3000;
/** The time at which the host last sent anything. On a slow line, one file may wait behind others. */
let lastHeard = 0;
/** This stays set until the next page load, so that other files neither wait nor mix two builds. */
let isHostDown = false;

/** @param {"first" | "rest"} part */
async function keep(part) {
  const cache = await openCache();
  /** @type {string[]} */
  const paths = (await (await fetch("site.json", { cache: "no-cache" })).json())[part];
  await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

/** Downloads a whole file, and throws if the host fails or times out. @param {Request} request */
async function download(request) {
  const silence = new AbortController();
  const begun = Date.now();
  const watch = setInterval(() => {
    if (Date.now() - Math.max(begun, lastHeard) > mostSilentMilliseconds) silence.abort();
  }, 100);
  const hear = () => void (lastHeard = Date.now());
  try {
    const response = await fetch(request, { cache: "no-cache", signal: silence.signal });
    if (response.status >= 400) throw new Error(`status ${response.status}`);
    hear();
    await response.clone().body?.pipeTo(new WritableStream({ write: hear }));
    return response;
  } finally {
    clearInterval(watch);
  }
}

/** @param {string} url */
const addressOf = (url) => url.replace(/[?#].*/, "");

/**
 * Fetches a file that is not cached. If a cached file asks for it, it is new to the site and is
 * cached too. Any other belongs to someone else's page below the site's path.
 * @param {Request} request
 * @param {Cache} cache
 */
async function answerAnew(request, cache) {
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (response.status !== 200 || request.mode === "navigate" || !request.referrer) return response;
  if (!(await cache.match(addressOf(request.referrer), { ignoreVary: true }))) return response;
  const stored = cache.put(addressOf(request.url), response.clone()).catch(console.warn);
  // A script is cached before it loads its imports. A net is not, so that its progress shows.
  if (request.destination) await stored;
  return response;
}

/** @param {Request} request */
async function answer(request) {
  const cache = await openCache();
  const address = addressOf(request.url);
  const kept = await cache.match(address, { ignoreVary: true });
  if (!kept) return answerAnew(request, cache);
  if (request.mode === "navigate") isHostDown = false;
  if (isHostDown) return kept;
  try {
    const response = await download(request);
    if (response.status === 200) await cache.put(address, response.clone()).catch(console.warn);
    return response;
  } catch {
    isHostDown = true;
    return kept;
  }
}

worker.addEventListener("install", (event) =>
  event.waitUntil(keep("first").then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// The first part is cached again too, since a rebuilt site may have other files.
worker.addEventListener("message", (event) =>
  event.waitUntil(Promise.all([keep("first"), keep("rest")]).catch(console.warn)),
);
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(worker.registration.scope))
    event.respondWith(answer(event.request));
});
