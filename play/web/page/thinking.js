// Runs one search at a time, and shows it as it goes.
import * as api from "./api.js";
import { shownCandidates } from "./board_layers.js";
import { box, button, checkbox, fill, html, span, table, tableRow } from "./dom.js";
import { recall, remember } from "./store.js";
import { compact, percent, verdict } from "./words.js";
/** @import {Scene} from "./board.js" */
/** @import {Position, Seat, Thought} from "./types.js" */

const mostRows = 5;

export class Thinking {
  #title = html("h2", {}, "Thinking");
  #nodes = span("faint");
  #stop = button("Stop", () => this.#finish?.(), { className: "quiet" });
  #balance = box("balance", span("", "Black"), span("", "White"));
  #rows = html("tbody");
  #empty = html("p", { className: "faint" }, "An engine's best moves appear here as it thinks.");
  /** @type {{position: Position, thought: Thought} | undefined} */
  #latest;
  /** @type {AbortController | undefined} */
  #search;
  /** Ends the search early but keeps its result. @type {(() => void) | undefined} */
  #finish;
  #preview = "";
  #options;
  #onChange;

  /**
   * @param {string} key Where its options are kept.
   * @param {() => void} onChange Called when the board should be drawn again.
   */
  constructor(key, onChange) {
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
      table(["Move", "Win chance", "Visits", "Line"], this.#rows),
      this.#empty,
    );
    candidates.onpointerleave = () => this.#showLine("");
    this.element = box(
      "card",
      box("row spread", this.#title, box("row", this.#nodes, this.#stop)),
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

  get isBusy() {
    return this.#search !== undefined;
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
   * Gives the last thought, or nothing if the search is cancelled or gives way to another.
   * @param {string} title
   * @param {Position} position
   * @param {Seat} seat
   * @param {number} ms
   */
  async run(title, position, seat, ms) {
    this.cancel();
    const search = (this.#search = new AbortController());
    /** @type {Thought | undefined} */
    let last;
    try {
      for await (const thought of api.think(position, seat, ms, search.signal)) {
        last = thought;
        this.#finish = () => search.abort();
        // A player with no opinion does not wipe out the other side's.
        if (thought.value === null) continue;
        this.#latest = { position, thought };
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
   * What a board should show when the game is at `position`. A line that is pointed at is shown on
   * the position that it starts from.
   * @type {(position: Position, open: boolean) => Scene}
   */
  scene(position, open) {
    const latest = this.#latest;
    const scene = { position, open, ...this.#options, preview: this.#preview };
    return latest && (this.#preview || latest.position === position)
      ? { ...scene, ...latest }
      : scene;
  }

  /** @param {string} move */
  #showLine(move) {
    if (move === this.#preview) return;
    this.#preview = move;
    this.#onChange();
  }

  #draw() {
    this.#stop.disabled = !this.#finish;
    const { position, thought } = this.#latest ?? {};
    const black = (1 + (thought?.value ?? 0) * (position?.to_move === "white" ? -1 : 1)) / 2;
    this.#balance.style.setProperty("--black", percent(black));
    fill(
      this.#balance,
      span("", "Black ", thought && percent(black)),
      span("", thought && percent(1 - black), " White"),
    );
    fill(this.#nodes, thought && `${compact(thought.nodes)} nodes`);
    const rows = (thought ? shownCandidates(thought) : []).slice(0, mostRows).map((candidate) => {
      const { move, visits, line } = candidate;
      return Object.assign(
        tableRow([move, verdict(candidate), compact(visits), line.slice(1).join(" ")]),
        {
          tabIndex: 0,
          onpointerenter: () => this.#showLine(move),
          onfocus: () => this.#showLine(move),
          onblur: () => this.#showLine(""),
        },
      );
    });
    fill(this.#rows, ...rows);
    this.#empty.hidden = rows.length > 0;
  }
}
