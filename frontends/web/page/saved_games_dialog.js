// Lists the games or the studies that this browser keeps.
import { withoutOverlap } from "./clicks.js";
import { box, button, download, html, show, span } from "./dom.js";
import * as savedGames from "./saved_games.js";
/** @import {Entry, Kind} from "./saved_games.js" */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** A second press within this many milliseconds is part of a double press. */
const doublePress = 500;

/** Returns a button that asks for confirmation. @type {(action: () => unknown, disabled: boolean) => HTMLButtonElement} */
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
export async function showSavedGames(kind, currentId, open) {
  const choose = withoutOverlap((/** @type {string} */ id) => open(id).then(close));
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
      await savedGames.remove(entry);
      row.remove();
    }, isCurrent);
    const row = box("row unbroken", pick, remove);
    return row;
  }
  const entries = await savedGames.entries(kind);
  async function saveAll() {
    const texts = await Promise.all(entries.map(async ({ id }) => (await savedGames.load(id))[1]));
    download(kind === "play" ? "my-games.sgf" : "my-studies.sgf", texts.join(""));
  }
  const close = show(
    "Games kept in this browser",
    box("scroll short saved", ...entries.map(rowOf)),
    entries.length === 0
      ? html("p", { className: "faint" }, "None yet.")
      : button("Save all as SGF", saveAll),
  );
}
