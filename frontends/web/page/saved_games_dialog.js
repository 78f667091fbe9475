// Lists the games or the studies that this browser keeps.
import { singly } from "./clicks.js";
import { box, button, download, html, show, span } from "./dom.js";
import * as shelf from "./saved_games.js";
/** @import {Entry, Kind} from "./saved_games.js" */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** In milliseconds: a second press within this time is part of a double one. */
const doublePress = 500;

/** One that asks first. @type {(action: () => unknown, disabled: boolean) => HTMLButtonElement} */
function deleteButton(action, disabled) {
  function askFirst() {
    Object.assign(element, { textContent: "Sure?", disabled: true, onclick: action });
    setTimeout(() => {
      element.disabled = false;
      element.focus();
    }, doublePress);
  }
  const element = button("Delete", askFirst, { className: "quiet", disabled });
  return element;
}

/** @type {(kind: Kind, currentId: string, open: (id: string) => Promise<unknown>) => Promise<void>} */
export async function showShelf(kind, currentId, open) {
  const choose = singly((/** @type {string} */ id) => open(id).then(close));
  /** @param {Entry} entry */
  function rowOf(entry) {
    const isCurrent = entry.id === currentId;
    const pick = button("", () => choose(entry.id), {
      className: "entry",
      disabled: isCurrent,
    });
    pick.append(
      entry.title,
      span("faint", isCurrent ? "On the board" : dates.format(entry.changed)),
    );
    const remove = deleteButton(async () => {
      await shelf.remove(entry);
      row.remove();
    }, isCurrent);
    const row = box("row unbroken", pick, remove);
    return row;
  }
  const entries = await shelf.entries(kind);
  async function saveAll() {
    const texts = await Promise.all(entries.map(async ({ id }) => (await shelf.load(id))[1]));
    download(kind === "play" ? "my-games.sgf" : "my-studies.sgf", texts.join(""));
  }
  const close = show(
    "Games kept in this browser",
    box("scroll short shelf", ...entries.map(rowOf)),
    entries.length === 0
      ? html("p", { className: "faint" }, "None yet.")
      : button("Save all as SGF", saveAll),
  );
}
