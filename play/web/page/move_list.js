// A game's moves, as buttons that go to them.
import { box, fill, html, span } from "./dom.js";
/** @import {Timeline} from "./timeline.js" */

export class MoveList {
  #list = box("moves");
  element = box("card", html("h2", {}, "Moves"), this.#list);
  #shown = "";
  #onPick;

  /** @param {(cursor: number) => unknown} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /**
   * @param {Timeline} timeline
   * @param {number[]} [mistakes] Their numbers.
   */
  show({ end, cursor }, mistakes = []) {
    const key = JSON.stringify([end.moves, end.colors, cursor, mistakes]);
    if (key === this.#shown) return;
    this.#shown = key;
    const buttons = end.moves.map((move, index) =>
      html(
        "button",
        {
          className: index < cursor ? "" : "ahead",
          ariaCurrent: `${index + 1 === cursor}`,
          tabIndex: -1,
          onclick: () => this.#onPick(index + 1),
        },
        span("faint", `${index + 1}`),
        span(`disc ${end.colors[index]}`),
        mistakes.includes(index + 1) ? span("bad mistake", `${move}?`) : move,
      ),
    );
    fill(this.#list, ...buttons, buttons.length === 0 && span("faint", "None yet."));
    const current = buttons[Math.max(cursor - 1, 0)];
    if (current) this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;
  }
}
