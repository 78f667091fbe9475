// Goes through one side's mistakes, and has the player find better moves.
import * as api from "./api.js";
import { repeating } from "./clicks.js";
import { box, button, fill, html } from "./dom.js";
import { capital, percent } from "./words.js";
/** @import {PlacedMove} from "./game_review.js" */
/** @import {Action, Color, Position, Seat, SessionView} from "./types.js" */

const milliseconds = 700;
/** A move is accepted if its win chance is within this of the best move's. */
const slack = 0.07;
/** Without a focus the search would be a player's turn, which stops at a forced move. */
const asAnalysis = { endless: false, lines: 1, exclude: [] };

export class Retry {
  #task = html("p", { className: "task", ariaLive: "polite" });
  #verdict = html("p", { ariaLive: "polite" });
  /** The mistakes of the side that is retried, according to the review so far. @type {PlacedMove[]} */
  #mistakes = [];
  /** The mistake that is being retried. @type {PlacedMove | undefined} */
  mistake;
  #checking = new AbortController();
  /** This is true once the answer has been found or shown. */
  isSolved = false;
  #act;

  /** @param {(action: Action | ((view: SessionView) => Action)) => Promise<unknown>} act */
  constructor(act) {
    this.#act = act;
    this.element = box(
      "card",
      this.#task,
      this.#verdict,
      box(
        "row even",
        button("Show the answer", () =>
          this.#accept(this.mistake?.best ?? "", "The analyst's move is"),
        ),
        button("Next mistake", () => this.#goToNext(), { className: repeating }),
        button("Stop retrying", () => this.#goTo(undefined)),
      ),
    );
  }

  /** @type {(moves: PlacedMove[], side: Color) => void} */
  #take(moves, side) {
    this.#mistakes = moves.filter(({ color, mistake }) => mistake && color === side);
  }

  /** @type {(moves: PlacedMove[], side: Color) => Promise<unknown>} */
  begin(moves, side) {
    this.#take(moves, side);
    return this.#goTo(this.#mistakes.at(0));
  }

  /** A review that is still running may find more mistakes. @param {PlacedMove[]} moves */
  follow(moves) {
    if (!this.mistake) return;
    this.#take(moves, this.mistake.color);
    this.#setTask();
  }

  end() {
    this.#checking.abort();
    this.mistake = undefined;
  }

  #setTask() {
    if (!this.mistake) return;
    const { number, color, move } = this.mistake;
    const place = this.#mistakes.filter((other) => other.number <= number).length;
    const task = `Mistake ${place} of ${this.#mistakes.length}: ${capital(color)} played ${move}. Find a better move.`;
    // A screen reader would read an unchanged text aloud again.
    if (this.#task.textContent !== task) fill(this.#task, task);
  }

  #goToNext() {
    const last = this.mistake?.number ?? Infinity;
    return this.#goTo(this.#mistakes.find(({ number }) => number > last));
  }

  /** @param {PlacedMove | undefined} mistake */
  async #goTo(mistake) {
    this.#checking.abort();
    this.mistake = mistake;
    this.isSolved = false;
    fill(this.#verdict);
    if (!mistake) return this.#act({ action: "show" });
    this.#setTask();
    // The move is found by its number, since new variations renumber the nodes.
    await this.#act((view) => ({ action: "before", node: view.main_nodes[mistake.number] }));
  }

  /** @type {(point: string, words: string) => Promise<void>} */
  async #accept(point, words) {
    if (this.isSolved) return;
    await this.#goTo(this.mistake);
    this.isSolved = true;
    fill(this.#verdict, `${words} ${point}.`);
    await this.#act({ action: "say", words: point });
  }

  /** @type {(position: Position, point: string, analyst: Seat) => Promise<void>} */
  async attempt(position, point, analyst) {
    const { mistake } = this;
    if (!mistake) return;
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    if (point === mistake.best) return this.#accept(point, "Right:");
    if (point === mistake.move) return fill(this.#verdict, "That is the game's move. Try another.");
    fill(this.#verdict, `Checking ${point}…`);
    const after = await api.position({ ...position, moves: [...position.moves, point] });
    let chance = after.result === mistake.color ? 1 : after.result === "draw" ? 0.5 : 0;
    for await (const { value } of after.to_move
      ? api.think(after, analyst, milliseconds, signal, asAnalysis)
      : [])
      chance = (1 + (value ?? 0) * (after.to_move === mistake.color ? 1 : -1)) / 2;
    if (signal.aborted) return;
    if (chance >= mistake.best_win_chance - slack && chance > mistake.win_chance)
      return this.#accept(point, "Just as good:");
    fill(
      this.#verdict,
      `${point} leaves ${percent(chance)}, and the best move ${percent(mistake.best_win_chance)}. Try another.`,
    );
  }
}
