// Joins the views, and gives them the keyboard.
import * as api from "./api.js";
import { site } from "./backend.js";
import { paints } from "./board_shapes.js";
import { notify } from "./dom.js";
import { readLink } from "./links.js";
import { netInput } from "./net_input.js";
import { playView } from "./play_view.js";
import { reviewView } from "./review_view.js";
import { runsView } from "./runs_view.js";
import { recall, remember } from "./store.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Record<string, HTMLButtonElement | undefined>} keys The buttons that keys press.
 * @property {() => unknown} enter
 * @property {() => unknown} leave
 */

// Whatever goes wrong, wherever, ends up as a notice.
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
document.body.append(paints());

/** @type {(name: string, prepared: Promise<unknown>) => Promise<unknown>} */
const switchTo = (name, prepared) => prepared.then(() => (location.hash = name));
const review = await reviewView();
const play = await playView((record) => switchTo("review", review.open([record])));
document.getElementById("theme")?.before(...netInput((net) => switchTo("play", play.welcome(net))));

/** @type {Map<string, View>} */
const views = new Map(Object.entries({ "#play": play, "#review": review }));
if (site) {
  document.querySelector('a[href="#runs"]')?.remove();
} else {
  const runs = await runsView({
    play: (game, opponent) => switchTo("play", play.challenge(game, opponent)),
    review: (records, index) => switchTo("review", review.open(records, index)),
  });
  views.set("#runs", runs);
}
/** @type {View | undefined} */
let current;

/** @param {string} text */
async function followLink(text) {
  // A reload is to find the visitor's own work, and not the link again.
  history.replaceState(null, "", "#review");
  const { line, cursor } = readLink(text);
  const position = await api.position(line);
  await review.open([{ ...api.lineOf(position), result: position.result }], 0, cursor);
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

addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("dialog, select, input:not([type=checkbox])");
  const pressed = current?.keys[event.key];
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !pressed || pressed.hidden)
    return;
  event.preventDefault();
  pressed.click();
});
