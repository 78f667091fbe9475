// Runs one search at a time, and shows its progress.
import * as api from "./api.js";
import { longestLine, shownCandidates } from "./board_layers.js";
import { repeating } from "./clicks.js";
import { box, button, checkbox, fill, html, span, table, tableRow } from "./dom.js";
import { recall, remember } from "./store.js";
import { compact, percent, verdict } from "./words.js";
/** @import {BoardState} from "./board.js" */
/** @import {Candidate, Focus, OpeningStep, Position, Seat, SearchInfo} from "./types.js" */

const usualRows = 5;
const quickMilliseconds = 100;

/** @type {(row: HTMLTableRowElement, candidate: Candidate) => void} */
function fillRow(row, candidate) {
  const { move, visits, line, multipv } = candidate;
  row.dataset.move = move;
  row.classList.toggle("multipv", multipv !== undefined);
  row.cells[0].dataset.line = `${multipv ?? ""}`;
  row.title = multipv === undefined ? "" : `Searched as line ${multipv} (MultiPV)`;
  [move, verdict(candidate), compact(visits), line.slice(1, longestLine).join(" ")].forEach(
    (text, column) => fill(row.cells[column], text),
  );
}

export class Thinking {
  #title = html("h2", { className: "name" }, "Thinking");
  #nodes = span("faint");
  #stop = button("Stop", () => this.#finish?.(), { className: "quiet" });
  #balance = box("balance", span("", "Black"), span("", "White"));
  #rows = html("tbody");
  #empty = html("p", { className: "faint" }, "An engine's best moves appear here as it thinks.");
  /** @type {{position: Position, info: SearchInfo} | undefined} */
  #latest;
  /** @type {AbortController | undefined} */
  #search;
  /** Ends the search early but keeps its result. @type {(() => void) | undefined} */
  #finish;
  #preview = "";
  #mostRows = usualRows;
  #options;
  #onExclude;
  #onChange;

  /**
   * @param {string} key Where its options are kept.
   * @param {() => void} onChange Called when the board should be drawn again.
   * @param {(move: string) => unknown} [onExclude]
   */
  constructor(key, onChange, onExclude) {
    this.#onExclude = onExclude;
    this.#onChange = onChange;
    const options = (this.#options = recall(key, {
      candidates: true,
      heat: false,
      numbers: false,
    }));
    /** @type {(text: string, name: keyof typeof options) => HTMLElement} */
    const toggle = (text, name) =>
      checkbox(text, options[name], (checked) => {
        options[name] = checked;
        remember(key, options);
        onChange();
      });
    const candidates = box(
      "candidates",
      table(["Move", "Win chance", "Visits", "Line", ...(onExclude ? [""] : [])], this.#rows),
      this.#empty,
    );
    // A finger leaves as soon as it has tapped, and its row keeps the focus.
    candidates.onpointerleave = (event) => event.pointerType === "touch" || this.#showLine("");
    this.element = box(
      "card",
      box("row spread", this.#title, box("row unbroken fixed", this.#nodes, this.#stop)),
      this.#balance,
      candidates,
      box(
        "row options",
        toggle("Candidates", "candidates"),
        toggle("Heat map", "heat"),
        toggle("Move numbers", "numbers"),
      ),
    );
    this.#draw();
  }

  /** The title of the search that is shown. */
  get title() {
    return this.#title.textContent;
  }

  cancel() {
    this.#search?.abort();
    this.#search = this.#finish = undefined;
    this.#preview = "";
    this.#draw();
  }

  clear() {
    this.#latest = undefined;
    fill(this.#title, "Thinking");
    this.cancel();
  }

  /**
   * Returns the search's last result, or undefined if it is cancelled or replaced by another.
   * @param {string} title
   * @param {Position} position
   * @param {Seat} seat
   * @param {number} ms
   * @param {Focus} [focus]
   */
  async run(title, position, seat, ms, focus) {
    this.cancel();
    this.#mostRows = Math.max(focus?.lines ?? 1, usualRows);
    const search = (this.#search = new AbortController());
    /** @type {SearchInfo | undefined} */
    let last;
    try {
      for await (const info of api.think(position, seat, ms, search.signal, focus)) {
        last = info;
        this.#finish = () => search.abort();
        // A player that gives no value does not erase the other side's results.
        if (info.value === null) continue;
        this.#latest = { position, info };
        fill(this.#title, title);
        this.#draw();
        this.#onChange();
      }
      return this.#search === search ? last : undefined;
    } finally {
      if (this.#search === search) this.cancel();
    }
  }

  /**
   * Returns the stones of a whole turn, or undefined as `run` does.
   * @type {(title: string, position: Position, seat: Seat, ms: number) => Promise<string[] | undefined>}
   */
  async turn(title, position, seat, ms) {
    const best = (await this.run(title, position, seat, ms))?.best;
    if (!best || best.length >= position.stones_left) return best;
    // A search that was stopped has only the first stone of two.
    const after = await api.position({ ...position, moves: [...position.moves, ...best] });
    let rest = /** @type {string[]} */ ([]);
    if (!after.to_move) return best;
    for await (const info of api.think(
      after,
      seat,
      quickMilliseconds,
      new AbortController().signal,
    ))
      rest = info.best;
    return [...best, ...rest];
  }

  /**
   * Returns the words of an opening rule's step, or undefined as `run` does.
   * @type {(game: string, opening: OpeningStep, seat: Seat, ms: number) => Promise<string[] | undefined>}
   */
  async step(game, opening, seat, ms) {
    this.clear();
    const search = (this.#search = new AbortController());
    const stop = new AbortController();
    search.signal.onabort = this.#finish = () => stop.abort();
    this.#draw();
    try {
      const words = await api.negotiate(game, opening, seat, ms, stop.signal);
      if (words || search.signal.aborted) return words;
      // A stopped negotiation has no partial result. The seat's options are dropped, as they may
      // set a time.
      const hurried = { ...seat, player: seat.run === undefined ? "full" : "net" };
      return await api.negotiate(game, opening, hurried, quickMilliseconds, search.signal);
    } finally {
      if (this.#search === search) this.cancel();
    }
  }

  /**
   * Returns what the board should show at `position`. A line under the pointer is shown on the
   * position that it starts from.
   * @type {(position: Position, open: boolean) => BoardState}
   */
  boardState(position, open) {
    const latest = this.#latest;
    const boardState = { position, open, ...this.#options, preview: this.#preview };
    return latest && (this.#preview || api.keyOf(latest.position) === api.keyOf(position))
      ? { ...boardState, info: latest.info, position: this.#preview ? latest.position : position }
      : boardState;
  }

  /** @param {string} move */
  #showLine(move) {
    if (move === this.#preview) return;
    this.#preview = move;
    this.#onChange();
  }

  #draw() {
    this.#stop.disabled = !this.#finish;
    const { position, info } = this.#latest ?? {};
    const black = (1 + (info?.value ?? 0) * (position?.to_move === "white" ? -1 : 1)) / 2;
    this.#balance.style.setProperty("--black", percent(black));
    fill(
      this.#balance,
      span("", "Black ", info && percent(black)),
      span("", info && percent(1 - black), " White"),
    );
    fill(this.#nodes, info && `${compact(info.nodes)} node${info.nodes === 1 ? "" : "s"}`);
    const shown = (info ? shownCandidates(info) : []).slice(0, this.#mostRows);
    // Rows are reused, so that the focus and the pointer keep their places during the search.
    const { rows } = this.#rows;
    while (rows.length > shown.length) rows[rows.length - 1].remove();
    while (rows.length < shown.length) this.#rows.append(this.#newRow());
    shown.forEach((candidate, rank) => fillRow(rows[rank], candidate));
    this.#empty.hidden = shown.length > 0;
  }

  #newRow() {
    const move = () => row.dataset.move ?? "";
    const exclude = button("×", () => this.#onExclude?.(move()), {
      className: `quiet ${repeating}`,
      title: "Analyse without this move",
    });
    const row = tableRow(["", "", "", "", ...(this.#onExclude ? [exclude] : [])]);
    row.tabIndex = 0;
    row.onpointerenter = row.onfocus = () => this.#showLine(move());
    row.onblur = () => this.#showLine("");
    return row;
  }
}
