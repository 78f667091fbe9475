// The controls that edit a study's tree: comments, marks and the order of variations.
import { repeating } from "./clicks.js";
import { ask, box, button, html, select } from "./dom.js";
import { placeIn } from "./game_review.js";
/** @import {Action, SessionView} from "./types.js" */

export class Notes {
  /** This chooses what a click on the board does. */
  tool = select(
    "A click on the board",
    [
      ["move", "A click plays a move"],
      ["exclude", "A click excludes a move"],
      ["letter", "A click puts a letter"],
      ["triangle", "A click puts a triangle"],
      ["square", "A click puts a square"],
      ["circle", "A click puts a circle"],
      ["cross", "A click puts a cross"],
    ],
    "move",
    () => {},
  );
  #comment = html("textarea", {
    rows: 2,
    maxLength: 10_000,
    ariaLabel: "Comment",
    placeholder: "Comment on this position",
  });
  #buttons;

  /**
   * @param {(action: Action | ((view: SessionView) => Action | false)) => Promise<unknown>} act
   * @param {(comment: string) => unknown} write
   */
  constructor(act, write) {
    this.#comment.oninput = () => write(this.#comment.value);
    /** Each of several quick clicks acts on the result of the one before. @type {(view: SessionView) => Action | false} */
    const removal = ({ state, children, marks, comment }) => {
      if (state.node === 0) return false;
      if (!children.length && !marks.length && !comment) return { action: "remove" };
      const warning = html(
        "p",
        {},
        "This deletes the move, with its notes and all that follows it.",
      );
      ask("Delete from here", "Delete", () => act({ action: "remove" }), warning);
      return false;
    };
    this.#buttons = {
      pass: button("Pass", () => act({ action: "pass" })),
      promote: button("Make main line", () => act({ action: "promote" })),
      remove: button("Delete move", () => act(removal), { className: repeating }),
    };
    this.element = box(
      "stack",
      this.#comment,
      box("row even tools", ...Object.values(this.#buttons)),
      this.tool,
    );
  }

  /** @type {(view: SessionView, comment: string) => void} */
  show(view, comment) {
    // A text area normalises line ends, and setting its value would move the caret.
    if (this.#comment.value !== comment.replace(/\r\n?/g, "\n")) this.#comment.value = comment;
    const { to_move, legal, aims } = view.position;
    this.#buttons.pass.disabled = !to_move || !(legal?.includes("pass") ?? !aims);
    this.#buttons.promote.disabled = !placeIn(view).isVariation;
    this.#buttons.remove.disabled = view.state.node === 0;
  }
}
