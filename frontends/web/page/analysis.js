// Analyses a study's current position, with its time, MultiPV and excluded moves, and solves it.
import * as api from "./api.js";
import { repeating } from "./clicks.js";
import { box, button, checkbox, fill, html, select, span } from "./dom.js";
import { recall, remember } from "./store.js";
import { Thinking } from "./thinking.js";
import { capital, opposite, seatName } from "./words.js";
/** @import {Action, Position, Seat} from "./types.js" */

const milliseconds = 10_000;
const solvingMilliseconds = 30_000;

export class Analysis {
  /** @type {string[]} */
  excluded = [];
  #options = recall("review.analysis", { isOn: true, endless: false, lines: 1 });
  /** @type {{position: Position, analyst: Seat} | undefined} */
  #subject;
  #chips = box("row options");
  #proof = html("p", { ariaLive: "polite" });
  /** @type {AbortController | undefined} */
  #solving;
  /** The game and analyst for which the engine last refused MultiPV or excluded moves. */
  #unfocused = "";
  #solve = button("Solve", () => this.#prove(), { title: "Prove a win for either side" });
  #act;
  #onChange;

  /** @param {(action: Action) => Promise<unknown>} act @param {() => void} onChange */
  constructor(act, onChange) {
    this.#act = act;
    this.#onChange = onChange;
    this.thinking = new Thinking("review.options", onChange, (move) => this.toggle(move));
    const options = this.#options;
    /** @param {Partial<typeof options>} change */
    const set = (change) => {
      remember("review.analysis", Object.assign(options, change));
      return this.#run();
    };
    /** @type {[number, string][]} */
    const counts = [1, 2, 3, 5, 8].map((count) => [
      count,
      count === 1 ? "1 line" : `${count} lines`,
    ]);
    this.thinking.element.append(
      box(
        "row options spread",
        checkbox("Analyse", options.isOn, (isOn) => set({ isOn })),
        checkbox("Endless", options.endless, (endless) => set({ endless })),
        select("Lines", counts, options.lines, (lines) => set({ lines: Number(lines) })),
        this.#solve,
      ),
      this.#chips,
      this.#proof,
    );
  }

  /** Restarts the analysis if its subject has changed, or stops it if there is no position. @type {(position: Position | undefined, analyst: Seat) => Promise<void>} */
  async follow(position, analyst) {
    const before = this.#subject;
    const isSamePosition = api.keyOf(before?.position) === api.keyOf(position);
    if (isSamePosition && JSON.stringify(before?.analyst) === JSON.stringify(analyst)) return;
    this.#subject = position && { position, analyst };
    if (!isSamePosition) {
      this.excluded = [];
      this.#solving?.abort();
      fill(this.#proof);
    }
    await this.#run();
  }

  /** @param {string} move */
  toggle(move) {
    const others = this.excluded.filter((other) => other !== move);
    this.excluded = others.length < this.excluded.length ? others : [...others, move];
    return this.#run();
  }

  /** @returns {Promise<void>} */
  async #run() {
    const subject = this.#subject;
    const { isOn, endless, lines } = this.#options;
    const pairing = JSON.stringify([subject?.position.game, subject?.analyst]);
    const canFocus = pairing !== this.#unfocused;
    const isRefused = !canFocus && (lines > 1 || this.excluded.length > 0);
    if (!canFocus) this.excluded = [];
    const { excluded } = this;
    const chips = excluded.map((move) =>
      button(`${move} ×`, () => this.toggle(move), {
        ariaLabel: `Allow ${move}`,
        className: repeating,
      }),
    );
    fill(
      this.#chips,
      isRefused && span("faint", "Only a net can search several lines, or leave out moves."),
      chips.length > 0 && span("faint", "Without"),
      ...chips,
    );
    this.#solve.disabled = !subject?.position.to_move;
    this.thinking.clear();
    this.#onChange();
    if (!subject?.position.to_move || !isOn) return;
    const { position, analyst } = subject;
    const focus = { endless, lines: canFocus ? lines : 1, exclude: excluded };
    try {
      await this.thinking.run(
        `Analysis: ${seatName(analyst)}`,
        position,
        analyst,
        milliseconds,
        focus,
      );
    } catch (error) {
      // Only the engine knows which player a name such as Full strength means in this game.
      if (!canFocus || !`${error}`.includes("only a net")) throw error;
      this.#unfocused = pairing;
      await this.#run();
    }
  }

  async #prove() {
    if (this.#solving) return this.#solving.abort();
    const position = this.#subject?.position;
    const mover = position?.to_move;
    if (!position || !mover) return;
    const { signal } = (this.#solving = new AbortController());
    // The analysis stops so that the solver has the processor to itself.
    this.thinking.cancel();
    fill(this.#solve, "Give up");
    fill(this.#proof, "Solving…");
    const solution = await api.solve(position, solvingMilliseconds, signal).finally(() => {
      this.#solving = undefined;
      fill(this.#solve, "Solve");
      fill(this.#proof);
    });
    if (!solution) return;
    const { result, line, reason, score } = solution;
    if (result === "draw") return fill(this.#proof, "With best play it is a draw.");
    if (result === "unknown") {
      const why =
        reason === "time"
          ? `in ${solvingMilliseconds / 1000} seconds`
          : "by threats for either side";
      return fill(this.#proof, `No win was found ${why}.`);
    }
    const how = score ? `${Math.abs(score)},` : `force, in ${line.length}`;
    const text = `${capital(result === "win" ? mover : opposite(mover))} wins by ${how} by this line.`;
    await this.#act({ action: "line", words: line, text });
    if (api.keyOf(this.#subject?.position) === api.keyOf(position))
      fill(this.#proof, `${text} Step through it with →, or try another defence and solve again.`);
  }
}
