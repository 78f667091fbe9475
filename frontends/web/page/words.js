// Formats names and numbers for the page.
/** @import {Candidate, Color, Facts, Position, Result, Seat} from "./types.js" */

/** @type {(word: string) => string} */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {Color[]} */
export const colors = ["black", "white"];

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

/** @type {Record<string, string | undefined>} */
export const ruleNames = {
  swap2: "Swap2",
  soosyrv8: "Soosyrv-8",
  taraguchi10: "Taraguchi-10",
  rif: "RIF",
  pro: "Pro",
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

/** @type {(facts: Pick<Facts, "black" | "white" | "result" | "length"> & Partial<Facts>) => string} */
export function titleOf({ black, white, result, length, ending = "" }) {
  const players = black || white ? `${black || "?"} – ${white || "?"}. ` : "";
  const how =
    { R: " by resignation", T: " on time", F: " by forfeit" }[
      ending[0] === capital(result ?? "")[0] ? ending.charAt(2) : ""
    ] ?? "";
  return `${players}${outcome(result)}${how}, ${length} ${length === 1 ? "move" : "moves"}`;
}
