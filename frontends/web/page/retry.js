// Goes through one side's mistakes, and has the player find better moves.
import * as api from "./api.js";
import { repeating } from "./clicks.js";
import { box, button, fill, html } from "./dom.js";
import { capital, percent } from "./words.js";
/** @import {PlacedJudgement} from "./game_review.js" */
/** @import {Action, Color, Position, Seat, SessionView} from "./types.js" */

const milliseconds = 700;
/** A move that gives away no more than this of the best one's win chance will do. */
const slack = 0.07;
/** Without a focus it would be a player's turn, which does not look past a forced move. */
const asAnalysis = { endless: false, lines: 1, exclude: [] };

export class Retry {
  #task = html("p", { className: "task", ariaLive: "polite" });
  #verdict = html("p", { ariaLive: "polite" });
  /** Of the side that is retried, as the review now has them. @type {PlacedJudgement[]} */
  #mistakes = [];
  /** The one that is being tried again. @type {PlacedJudgement | undefined} */
  mistake;
  #checking = new AbortController();
  /** Whether the answer is out. */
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
        button("Next mistake", () => this.#goOn(), { className: repeating }),
        button("Stop retrying", () => this.#goTo(undefined)),
      ),
    );
  }

  /** @type {(moves: PlacedJudgement[], side: Color) => void} */
  #take(moves, side) {
    this.#mistakes = moves.filter(({ color, mistake }) => mistake && color === side);
  }

  /** @type {(moves: PlacedJudgement[], side: Color) => Promise<unknown>} */
  begin(moves, side) {
    this.#take(moves, side);
    return this.#goTo(this.#mistakes.at(0));
  }

  /** A review that is still running may find more mistakes. @param {PlacedJudgement[]} moves */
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
    // It would be read aloud again.
    if (this.#task.textContent !== task) fill(this.#task, task);
  }

  #goOn() {
    const last = this.mistake?.number ?? Infinity;
    return this.#goTo(this.#mistakes.find(({ number }) => number > last));
  }

  /** @param {PlacedJudgement | undefined} mistake */
  async #goTo(mistake) {
    this.#checking.abort();
    this.mistake = mistake;
    this.isSolved = false;
    fill(this.#verdict);
    if (!mistake) return this.#act({ action: "show" });
    this.#setTask();
    // By its number, since new variations change the nodes'.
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
