// Asks which game to play, and on what board.
import { ask, box, fill, html, select } from "./dom.js";
import { gameNames } from "./words.js";
/** @import {Position} from "./types.js" */

/** @type {Record<string, {side: number, rule: string}>} */
const kinds = {
  gomoku: { side: 15, rule: "Five or more in a row wins." },
  standard: { side: 15, rule: "Exactly five in a row wins; six do nothing." },
  renju: {
    side: 15,
    rule: "Five wins, but Black may not make two threes, two fours or an overline.",
  },
  connect6: { side: 19, rule: "Two stones a turn after the first, and six in a row wins." },
  tictactoe: { side: 3, rule: "Three in a row wins." },
  mnk: { side: 7, rule: "You choose the board and the length of a row." },
};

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
  const explain = () => {
    fill(rule, kinds[kind.value].rule);
    rowField.hidden = kind.value !== "mnk";
  };
  const kind = select("Game", Object.entries(gameNames), current.game.split(":")[0], (name) => {
    width.value = height.value = `${kinds[name].side}`;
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
    () => start(`${kind.value}:${size()}`),
    kind,
    rule,
    box(
      "row options",
      html("label", {}, "Width", width),
      html("label", {}, "Height", height),
      rowField,
    ),
  );
}
