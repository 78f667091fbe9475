// Shows the current line and its alternatives as buttons that go to their nodes.
import { box, fill, html, span } from "./dom.js";
/** @import {SessionView, Step} from "./types.js" */

export class MoveList {
  #list = box("moves");
  #branches = box("branches");
  element = box("card", html("h2", {}, "Moves"), this.#list, this.#branches);
  #shown = "";
  #onPick;

  /** @param {(node: number) => unknown} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @type {(step: Step, current: number, isMistake?: boolean) => HTMLButtonElement} */
  #button({ node, number, move, color, note, branches, commented }, current, isMistake = false) {
    return html(
      "button",
      { ariaCurrent: `${node === current}`, tabIndex: -1, onclick: () => this.#onPick(node) },
      color && span("faint", `${number}`),
      color && span(`disc ${color}`),
      isMistake ? span("bad mistake", `${move}?`) : (move ?? span("faint", note)),
      branches && html("span", { className: "faint", title: "It has alternatives" }, "+"),
      commented && html("span", { className: "faint", title: "It has a comment" }, "*"),
    );
  }

  /**
   * @param {SessionView} view
   * @param {number[]} [mistakes] Their nodes.
   */
  show({ line, state: { node }, siblings, children }, mistakes = []) {
    const key = JSON.stringify([line, node, siblings, children, mistakes]);
    if (key === this.#shown) return;
    this.#shown = key;
    const depth = line.findIndex((step) => step.node === node);
    const buttons = line
      .slice(1)
      .map((step) => this.#button(step, node, mistakes.includes(step.node)));
    for (const later of buttons.slice(depth)) later.className = "ahead";
    fill(this.#list, ...buttons, buttons.length === 0 && span("faint", "None yet."));
    const current = buttons[Math.max(depth - 1, 0)];
    if (current) this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;

    /** @type {(name: string, steps: Step[]) => HTMLElement | false} */
    const choice = (name, steps) =>
      steps.length > 1 &&
      html(
        "div",
        { className: "moves", role: "group", ariaLabel: name },
        span("faint", name),
        ...steps.map((step) => this.#button({ ...step, branches: false }, node)),
      );
    fill(this.#branches, choice("Instead", siblings), choice("Next", children));
  }
}
