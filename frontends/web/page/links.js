// Writes and reads links to a game or position. All data is after the #, which no server sees.
import { endsOf } from "./board_shapes.js";
import { ask, html, notify } from "./dom.js";
/** @import {Color, Line, SessionView} from "./types.js" */

/** @param {SessionView} view */
function fieldsOf({ shown: { game, moves, setup, before, opening }, shown_sgf: sgf, line, state }) {
  const depth = line.findIndex(({ node }) => node === state.node);
  // Stones that are set up along the way need more than a list of moves.
  if (sgf) return new URLSearchParams({ sgf: sgf.trim(), at: `${depth}` });
  const hasPieces = moves.some((move) => endsOf(move).length === 2);
  const fields = new URLSearchParams({ game, moves: moves.join(hasPieces ? " " : "") });
  const cursor = line[depth].number - before;
  if (cursor < moves.length) fields.set("at", `${Math.max(cursor, 0)}`);
  if (opening) fields.set("opening", `${opening}`);
  for (const [key, value] of Object.entries(setup ?? {})) fields.set(key, [value].flat().join(""));
  return fields;
}

/** @param {SessionView} view */
const linkTo = (view) => `${location.origin}${location.pathname}#review?${fieldsOf(view)}`;

/** Shows a link to the whole current line, which opens at the current move. @param {SessionView} view */
export function share(view) {
  const field = html("input", { ariaLabel: "Link", readOnly: true, value: linkTo(view) });
  const copy = async () => {
    field.select();
    if (!navigator.clipboard) throw new Error("Copy the link by hand.");
    await navigator.clipboard.writeText(field.value);
    notify("The link is copied.");
  };
  ask("A link to this game", "Copy", copy, field);
  field.select();
}

/** The lists of points stay unparsed, for the engine to read. @param {string} text What follows the ? */
export function readLink(text) {
  const fields = new URLSearchParams(text);
  /** @type {(key: string) => string[]} */
  const points = (key) => [fields.get(key) ?? ""];
  /** @param {string} key */
  function count(key) {
    const number = Number.parseInt(fields.get(key) ?? "");
    return Number.isNaN(number) ? undefined : number;
  }
  /** @type {Line & {sgf?: string}} */
  const line = {
    game: fields.get("game") ?? "gomoku",
    moves: points("moves"),
    opening: count("opening"),
    sgf: fields.get("sgf") ?? undefined,
  };
  if (["black", "white", "to_move"].some((key) => fields.has(key))) {
    const to_move = /** @type {Color} */ (fields.get("to_move") ?? "black");
    line.setup = { black: points("black"), white: points("white"), to_move };
  }
  return { line, cursor: count("at") };
}
