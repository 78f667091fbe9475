// Asks which game to play, and on what board.
import { ask, box, fill, html, select } from "./dom.js";
import { games } from "./games.js";
/** @import {Position} from "./types.js" */

/**
 * @param {Position} current
 * @param {(game: string) => Promise<unknown>} start
 */
export function askForGame(current, start) {
  /** @type {(value: number, min: string) => HTMLInputElement} */
  const number = (value, min) =>
    html("input", { type: "number", min, max: "22", required: true, value: `${value}` });
  const width = number(current.width, "3");
  const height = number(current.height, "3");
  const row = number(current.row_length, "2");
  const rowField = html("label", {}, "In a row", row);
  const rule = html("p", { className: "faint" });
  const sizes = box(
    "row options",
    html("label", {}, "Width", width),
    html("label", {}, "Height", height),
    rowField,
  );
  const chosen = () => games.find(({ name }) => name === kind.value) ?? games[0];
  const explain = () => {
    fill(rule, chosen().summary);
    sizes.hidden = chosen().one_size;
    rowField.hidden = row.disabled = kind.value !== "mnk";
  };
  /** @type {[string, string][]} */
  const titles = games.map(({ name, title }) => [name, title]);
  const kind = select("Game", titles, current.kind, () => {
    width.value = `${chosen().width}`;
    height.value = `${chosen().height}`;
    row.value = "4";
    explain();
  });
  explain();
  const size = () =>
    [width, height, ...(rowField.hidden ? [] : [row])]
      .map((input) => input.valueAsNumber)
      .join("x");
  ask(
    "New game",
    "Start",
    () => start(sizes.hidden ? kind.value : `${kind.value}:${size()}`),
    kind,
    rule,
    sizes,
  );
}
