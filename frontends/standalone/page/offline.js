// Has the service worker cache the site. Browsers allow one only over HTTPS and on localhost.

const quietMilliseconds = 10_000;

/**
 * Caches the files of the first game at once. So as not to delay the first move, the other nets
 * wait for a call of the returned function, or for a timeout.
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
