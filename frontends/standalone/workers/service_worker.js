// Keeps the site for use offline. The host comes first, so a site that is built again is seen at the
// next load. The kept copy stands in for a host that is out of reach, fails or stays silent.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Sites may share a host.
const openCache = () => caches.open(`tengen ${worker.registration.scope}`);

const mostSilentMilliseconds = 3000;
/** When the host last sent anything. On a slow line one file may wait long behind others. */
let lastHeard = 0;
/** Until the next page load. The other files then neither wait again nor mix two builds. */
let isHostDown = false;

/** @param {"first" | "rest"} part */
async function keep(part) {
  const cache = await openCache();
  /** @type {string[]} */
  const paths = (await (await fetch("site.json", { cache: "no-cache" })).json())[part];
  await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

/** The whole of a file, unless the host fails or falls silent. @param {Request} request */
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
 * A file that is not kept. If a kept one asks for it, it is new to the site and is kept as well.
 * Any other belongs to someone else's page below the site.
 * @param {Request} request
 * @param {Cache} cache
 */
async function answerAnew(request, cache) {
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (response.status !== 200 || request.mode === "navigate" || !request.referrer) return response;
  if (!(await cache.match(addressOf(request.referrer), { ignoreVary: true }))) return response;
  const stored = cache.put(addressOf(request.url), response.clone()).catch(console.warn);
  // A script is kept before it asks for its own imports. A net shows its progress meanwhile.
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
// The first part too, since a site that is built again may have other files.
worker.addEventListener("message", (event) =>
  event.waitUntil(Promise.all([keep("first"), keep("rest")]).catch(console.warn)),
);
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(worker.registration.scope))
    event.respondWith(answer(event.request));
});
