// Has an analyst review a study's main line, and charts the win chance.
import * as api from "./api.js";
import { Chart } from "./chart.js";
import { box, button, fill, span } from "./dom.js";
import { capital, opposite, percent, seatName } from "./words.js";
/** @import {Session} from "./session.js" */
/** @import {ReviewedMove, Line, Seat, SessionView} from "./types.js" */

/**
 * The review that is stored with a study. Its list has the last move first.
 * @typedef {{line: Line, analyst: string, list: ReviewedMove[], isWhole: boolean, isByNewest?: boolean}} StoredReview
 * @typedef {ReviewedMove & {node: number}} PlacedMove
 */

/** @param {ReviewedMove} mistake */
export function describeMistake({ color, move, best, allows_win, decisive, line }) {
  const why = allows_win ? ", and allows a forced win" : decisive ? ", and decides the game" : "";
  const win = line?.length ? ` ${capital(opposite(color))} wins by ${line.join(" ")}.` : "";
  return `${capital(color)}'s ${move} is a mistake${why}; ${best} was best.${win}`;
}

/** A pass is reviewed only where it is a move of the game. @type {(view: SessionView) => (move: string) => boolean} */
const isReviewed = (view) => (move) => move !== "pass" || Boolean(view.position.has_pass);

export class GameReview {
  #progress = span("faint");
  #again;
  #chart;
  #running = new AbortController();
  #isRunning = false;
  /** @type {Session | undefined} */
  #session;
  #onChange;

  /** @param {{go: (node: number) => unknown, again: () => unknown, onChange: () => void}} actions */
  constructor({ go, again, onChange }) {
    this.#onChange = onChange;
    this.#again = button("Review", again, { className: "quiet", title: "Judge every move" });
    this.#chart = new Chart("Black's win chance", 120, (x) => {
      const nodes = this.#session?.view.main_nodes ?? [0];
      go(nodes[Math.min(Math.max(Math.round(x), 0), nodes.length - 1)]);
    });
    this.element = box(
      "stack",
      this.#chart.element,
      box("row spread", this.#progress, this.#again),
    );
  }

  get #judged() {
    return /** @type {StoredReview | undefined} */ (this.#session?.entry.extra.judged);
  }

  /** The reviewed moves that are still on the main line, in playing order. @returns {PlacedMove[]} */
  get moves() {
    const judged = this.#judged;
    if (!judged || !this.#session) return [];
    const { main, main_nodes: nodes } = this.#session.view;
    const start = (/** @type {Line} */ line) => JSON.stringify([line.game, line.setup]);
    if (start(judged.line) !== start(main)) return [];
    const fork = judged.line.moves.findIndex((move, index) => move !== main.moves[index]);
    return judged.list
      .filter(({ number }) => fork < 0 || number <= fork)
      .map((move) => ({ ...move, number: move.number + main.before }))
      .map((move) => ({ ...move, node: nodes[move.number] }))
      .toReversed();
  }

  get mistakes() {
    return this.moves.filter(({ mistake }) => mistake);
  }

  stop() {
    this.#running.abort();
    this.#isRunning = false;
  }

  /** Starts a review, unless this analyst has finished one and `anew` is false. @type {(session: Session, analyst: Seat, anew?: boolean) => Promise<void>} */
  async run(session, analyst, anew = false) {
    this.stop();
    this.#session = session;
    const { main } = session.view;
    const name = seatName(analyst);
    if (!anew && this.#judged?.isWhole && this.#judged.analyst === name) return;
    const isByNewest = analyst.run !== undefined && analyst.generation === undefined;
    /** @type {StoredReview} */
    const judged = { line: api.lineOf(main), analyst: name, list: [], isWhole: false, isByNewest };
    const first = main.moves.findIndex(isReviewed(session.view)) + 1;
    const { signal } = (this.#running = new AbortController());
    this.#isRunning = first > 0;
    session.entry.extra.judged = judged;
    this.#onChange();
    try {
      for await (const move of first > 0 ? api.review(main, analyst, signal) : []) {
        judged.list.push(move);
        judged.isWhole = move.number === first;
        void session.remember({});
        this.#onChange();
      }
    } finally {
      if (!signal.aborted) this.#isRunning = false;
      this.#onChange();
    }
  }

  /** @param {Session} session */
  show(session) {
    this.#session = session;
    const { view } = session;
    const { moves } = this;
    const judged = this.#judged;
    const stones = view.main.moves.filter(isReviewed(view)).length;
    const isWhole =
      judged?.isWhole && `${judged.line.moves}` === `${view.main.moves}` && moves.length > 0;
    const part = `${moves.length} of ${stones} moves`;
    let words =
      moves.length > 0 ? `Unfinished: ${judged?.analyst} has judged ${part}.` : "Not reviewed.";
    if (this.#isRunning) words = `${judged?.analyst} is reviewing: ${part}…`;
    else if (isWhole) words = `Reviewed by ${judged?.analyst}.`;
    fill(this.#progress, words);
    // A run may have a newer net, and an old review does not know which positions were lost already.
    const isCurrent =
      isWhole && !judged.isByNewest && moves.every((move) => move.already_lost !== undefined);
    this.#again.hidden = this.#isRunning || Boolean(isCurrent);
    this.element.hidden = stones === 0;
    /** @param {ReviewedMove} judgement */
    const sample = ({ number, black_win_chance }) => ({ x: number, y: black_win_chance });
    this.#chart.show({
      series: [{ name: "Black's win chance", color: "#2a9d8f", samples: moves.map(sample) }],
      marks: this.mistakes.map(sample),
      xRange: [0, Math.max(view.facts.length, 1)],
      yRange: [0, 1],
      xText: String,
      yText: percent,
      cursor: placeIn(view).shared,
      legend: 1,
      empty: "The win chance over a game appears here.",
    });
  }
}

/** Counts the moves up to the current node, and how many of them are on the main line. @param {SessionView} view */
export function placeIn({ line, shared, state }) {
  const depth = line.findIndex(({ node }) => node === state.node);
  return {
    depth,
    number: line[depth].number,
    shared: line[Math.min(depth, shared - 1)].number,
    isVariation: depth >= shared,
  };
}
