// A line of moves and a place in it. The engine alone knows the rules.
import * as api from "./api.js";
import { moveFor, stonesOf } from "./board_layers.js";
import { recall } from "./store.js";
/** @import {Line, Position} from "./types.js" */

export class Timeline {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Position} end The position after all the moves.
   * @param {Position} position The one on show.
   */
  constructor(end, position) {
    this.end = end;
    this.position = position;
  }

  /** @type {(line: Line, cursor?: number) => Promise<Timeline>} */
  static async open(line, cursor = line.moves.length) {
    const end = await api.position(line);
    const timeline = new Timeline(end, end);
    await timeline.go(() => cursor);
    return timeline;
  }

  /**
   * What was remembered under `key` with its line; or the defaults, if that can no longer be used.
   * @template {{line: Line, cursor: number}} Saved
   * @param {string} key
   * @param {Saved} defaults
   * @returns {Promise<[Saved, Timeline]>}
   */
  static async restore(key, defaults) {
    try {
      const saved = recall(key, defaults);
      return [saved, await Timeline.open(saved.line, saved.cursor)];
    } catch {
      return [defaults, await Timeline.open(defaults.line)];
    }
  }

  get cursor() {
    return this.position.moves.length;
  }

  /**
   * Changes wait their turn, so that quick clicks each see the last one's result.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {(cursor: number) => number} choose */
  go(choose) {
    return this.#inTurn(async () => {
      const { end } = this;
      const moves = end.moves.slice(0, Math.max(choose(this.cursor), 0));
      if (moves.length === this.cursor) return;
      this.position =
        moves.length === end.moves.length ? end : await api.position({ ...end, moves });
    });
  }

  /**
   * Plays from the position on show, if that is `allowed`. Later moves stay if these were the next.
   * @param {string[]} aimed
   * @param {(position: Position) => boolean} [allowed]
   */
  play(aimed, allowed = () => true) {
    return this.#inTurn(async () => {
      const { position, end } = this;
      const first = moveFor(position, aimed[0]);
      if (!position.to_move || !allowed(position) || !first || stonesOf(position).has(first))
        return;
      const moves = [...position.moves, first, ...aimed.slice(1)];
      this.position = await api.position({ ...position, moves });
      if (moves.some((move, index) => move !== end.moves[index])) this.end = this.position;
    });
  }

  /** A person's stone. A forbidden point is an Error. @type {Timeline["play"]} */
  place(points, allowed = () => true) {
    return this.play(points, (position) => {
      if (!allowed(position)) return false;
      const { forbidden, width, height } = position;
      const hasChoice = forbidden.length + stonesOf(position).size < width * height;
      if (hasChoice && forbidden.includes(points[0])) {
        throw new Error(
          `${points[0]} is forbidden to Black: a double three, a double four or an overline.`,
        );
      }
      return true;
    });
  }
}
