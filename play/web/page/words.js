// Names and numbers as the page shows them.
/** @import {Candidate, Color, Position, Result, Seat} from "./types.js" */

/** @type {(word: string) => string} */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "black" ? "white" : "black");

/** @type {(count: number) => string} */
export const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} seconds */
export function clockTime(seconds) {
  const text = new Date(1000 * seconds).toISOString().slice(14, 19);
  return seconds < 3600 ? text.replace(/^0/, "") : `${Math.floor(seconds / 3600)}:${text}`;
}

/** @param {Candidate} candidate */
export function verdict({ result, stones, value }) {
  if (result === "unknown") return percent((value + 1) / 2);
  return stones === undefined ? result : `${result} in ${stones}`;
}

/** @type {Record<string, string>} */
const playerNames = {
  human: "Person",
  full: "Full strength",
  net: "Shipped net",
  alphabeta: "Alpha-beta",
  uct: "UCT",
};

/** @param {Seat} seat */
export function seatName({ player, run, generation }) {
  if (run !== undefined) return generation === undefined ? run : `${run}, generation ${generation}`;
  return playerNames[player] ?? (player.includes(",") ? player : capital(player));
}

/** @param {Position} position */
export function gameName({ kind, title, width, height, row_length }) {
  return `${kind === "mnk" ? `${row_length} in a row` : title}, ${width}×${height}`;
}

/** @type {(result: Result | undefined) => string} */
export function outcome(result) {
  if (!result) return "Unfinished";
  return result === "draw" ? "Draw" : `${capital(result)} wins`;
}

/** @param {Position} position */
export function describe({ stones_per_turn, result, foul, to_move, stones_left }) {
  if (!to_move) return outcome(result) + (foul ? ": Black's last move is forbidden" : "");
  if (stones_per_turn === 1) return `${capital(to_move)} to move`;
  return `${capital(to_move)} to place ${stones_left === 2 ? "two stones" : "one stone"}`;
}
