// The page's entry point, which switches between the views and passes them the keys.
import { site } from "./backend.js";
import { gradients } from "./board_shapes.js";
import { notify } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { readLink } from "./links.js";
import { netInput } from "./net_input.js";
import { playView } from "./play_view.js";
import { reviewView } from "./review_view.js";
import { runsView } from "./runs_view.js";
import { recall, remember } from "./store.js";
/** @import {OwnNet} from "./types.js" */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Record<string, HTMLButtonElement | undefined>} keys The buttons that keys press.
 * @property {() => unknown} enter
 * @property {() => unknown} leave
 */

// Every uncaught error is shown as a notice.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message);
});
addEventListener("error", (event) => notify(event.error?.message ?? event.message));

const root = document.documentElement;
root.dataset.theme = recall("theme", { name: "" }).name;
document.getElementById("theme")?.addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", { name: root.dataset.theme });
});
document.body.append(gradients());

/** @type {(name: string, prepared: unknown) => Promise<unknown>} */
const switchTo = (name, prepared) => Promise.resolve(prepared).then(() => (location.hash = name));
const review = await reviewView();
const play = await playView((sgf) => switchTo("review", review.openCopy(sgf)));

/** @type {Map<string, View>} */
const views = new Map(Object.entries({ "#play": play, "#review": review }));
if (site) {
  document.querySelector('a[href="#runs"]')?.remove();
} else {
  const runs = runsView({
    play: (game, opponent) => switchTo("play", play.challenge(game, opponent)),
    review: (record) => switchTo("review", review.openLine(record)),
  });
  views.set("#runs", runs);
}
/** @type {View | undefined} */
let current;

/** @param {OwnNet} net */
async function playOwnNet(net) {
  // The new net may have evicted one that the current view names.
  await current?.enter();
  await switchTo("play", play.playOwnNet(net));
}
document.getElementById("theme")?.before(...netInput(playOwnNet));

/** @param {string} text */
async function followLink(text) {
  // A reload must show the visitor's own work, and not open the link again.
  history.replaceState(null, "", "#review");
  const { line, cursor } = readLink(text);
  await review.openLine(line, cursor);
}

async function showView() {
  if (location.hash.startsWith("#review?")) {
    await followLink(location.hash.slice("#review?".length)).catch((error) =>
      notify(`The link cannot be opened: ${error.message}`),
    );
  }
  const hash = views.has(location.hash) ? location.hash : "#play";
  current?.leave();
  current = views.get(hash) ?? play;
  document.querySelector("main")?.replaceChildren(current.element);
  for (const link of document.querySelectorAll("a"))
    link.ariaCurrent = link.hash === hash ? "page" : null;
  scrollTo(0, 0);
  current.enter();
}
addEventListener("hashchange", showView);
void showView();

listenForKeys(() => current?.keys ?? {});
