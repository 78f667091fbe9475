// Has the service worker keep the site. Browsers allow one only over HTTPS and on localhost.

const quietMilliseconds = 10_000;

/**
 * What the first game needs is kept at once. The other nets wait until the function that this
 * returns is called, or for a while, so as not to hold up the first move.
 */
export function keepForOffline() {
  if (!("serviceWorker" in navigator)) return () => {};
  const { serviceWorker } = navigator;
  serviceWorker.register(new URL("service_worker.js", import.meta.url)).catch(console.warn);
  let isAsked = false;
  const keepTheRest = () => {
    if (!isAsked) void serviceWorker.ready.then(({ active }) => active?.postMessage("the rest"));
    isAsked = true;
  };
  setTimeout(keepTheRest, quietMilliseconds);
  return keepTheRest;
}
