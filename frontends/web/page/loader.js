// Loads the page, and says so if that fails. It imports nothing else, since any file may be the one
// that does not arrive.

/** A browser silently skips a style sheet that it could not fetch. */
function checkStyles() {
  for (const link of document.querySelectorAll("link")) {
    if (link.rel !== "stylesheet") continue;
    try {
      if (link.sheet?.cssRules.length) continue;
    } catch {
      // The rules of a sheet that has failed may not even be read.
    }
    throw new Error(`${link.href} cannot be fetched.`);
  }
}

/** @param {string} reason */
function explain(reason) {
  const words = Object.assign(document.createElement("p"), { role: "alert", className: "bad" });
  words.textContent = `The page could not be loaded. ${reason}`;
  const again = Object.assign(document.createElement("button"), { textContent: "Try again" });
  again.onclick = () => location.reload();
  document.querySelector("main")?.replaceChildren(words, again);
}

const isRetry = history.state?.isRetry === true;
if (isRetry) history.replaceState(null, "");
try {
  checkStyles();
  await import("./main.js");
} catch (error) {
  explain(/** @type {Error} */ (error).message);
  // Only a reload fetches a failed module again, so the page reloads itself once.
  if (!isRetry) {
    history.replaceState({ isRetry: true }, "");
    location.reload();
  }
}
export {};
