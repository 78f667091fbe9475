// Sets up a position, stone by stone.
import { stonesOf } from "./board_layers.js";
import { withoutOverlap } from "./clicks.js";
import { box, button, html, select } from "./dom.js";
/** @import {Color, Line, Position} from "./types.js" */

export class Editor {
  /** The board that is being edited. @type {Position | undefined} */
  #base;
  /** @type {Map<string, Color>} */
  #stones = new Map();
  #color;
  #mover;
  #onChange;

  /** @param {() => unknown} onChange @param {(line: Line) => Promise<unknown>} onDone */
  constructor(onChange, onDone) {
    this.#onChange = onChange;
    this.#color = select(
      "Stones",
      [
        ["black", "Place black stones"],
        ["white", "Place white stones"],
      ],
      "black",
      onChange,
    );
    this.#mover = select(
      "To move",
      [
        ["black", "Black to move"],
        ["white", "White to move"],
      ],
      "black",
      onChange,
    );
    const clear = () => {
      this.#stones.clear();
      onChange();
    };
    const done = withoutOverlap(() => this.position && onDone(this.#withHalfTurn(this.position)));
    this.element = box(
      "card",
      html("h2", {}, "Set up a position"),
      html(
        "p",
        { className: "faint" },
        "A click on a stone takes it away. The position becomes a new study.",
      ),
      box("picker", this.#color, this.#mover),
      box(
        "row even",
        button("Clear", clear),
        button("Cancel", () => this.edit(undefined)),
        button("Done", done, { className: "primary" }),
      ),
    );
  }

  /** @param {Position | undefined} position */
  edit(position) {
    this.#base = position;
    this.#stones = position ? stonesOf(position) : new Map();
    this.#mover.value = position?.to_move ?? "black";
    this.#onChange();
  }

  /** A set-up starts a new turn, so the first stone of an unfinished turn stays a move. @type {(line: Line) => Line} */
  #withHalfTurn({ game, setup }) {
    const base = this.#base;
    const last = base?.moves.at(-1) ?? "";
    const isMidTurn =
      base && base.stones_left < base.stones_per_turn && base.to_move === setup?.to_move;
    if (!isMidTurn || !setup || this.#stones.get(last) !== setup.to_move)
      return { game, setup, moves: [] };
    const others = setup[setup.to_move].filter((point) => point !== last);
    return { game, setup: { ...setup, [setup.to_move]: others }, moves: [last] };
  }

  /** @param {string} point */
  click(point) {
    if (!this.#stones.delete(point))
      this.#stones.set(point, /** @type {Color} */ (this.#color.value));
    this.#onChange();
  }

  /** The position's side to move is the colour of the next stone to be placed. @returns {Position | undefined} */
  get position() {
    /** @param {Color} wanted */
    const points = (wanted) =>
      [...this.#stones].filter(([, color]) => color === wanted).map(([point]) => point);
    const to_move = /** @type {Color} */ (this.#mover.value);
    return (
      this.#base && {
        ...this.#base,
        setup: { black: points("black"), white: points("white"), to_move },
        to_move: /** @type {Color} */ (this.#color.value),
        moves: [],
        colors: [],
        numbers: {},
        forbidden: [],
        winning_row: [],
        aims: undefined,
        stones: undefined,
        legal: undefined,
        labels: undefined,
        territory: undefined,
      }
    );
  }
}
