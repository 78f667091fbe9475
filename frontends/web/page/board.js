// A board that takes clicks, taps and keys.
import {
  candidateLayer,
  heatLayer,
  lineLayer,
  markLayer,
  moveFor,
  shownCandidates,
  stoneLayer,
  stonesOf,
} from "./board_layers.js";
import {
  at,
  cross,
  emptyBoard,
  label,
  piece,
  placeOf,
  pointAt,
  pointsOf,
  square,
} from "./board_shapes.js";
import { fill, svg } from "./dom.js";
/** @import {Mark, Position, Thought} from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {boolean} [open] Whether a person may place a stone.
 * @property {boolean} [marking] A click puts a mark, so nothing under the pointer may hide it.
 * @property {Thought} [thought] About this position.
 * @property {boolean} [candidates]
 * @property {boolean} [heat]
 * @property {boolean} [numbers]
 * @property {string} [preview] The candidate whose line is shown.
 * @property {string[]} [ringed] Points that are recommended.
 * @property {Mark[]} [marks]
 * @property {string[]} [branches] Where the record goes on.
 * @property {string[]} [excluded] From the analysis.
 * @property {string[]} [allowed] By an opening rule; the other points are shaded.
 * @property {string[]} [offers] Fifth stones that have been offered.
 */

/** @type {Record<string, [number, number] | undefined>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
const pointUnder = ({ target }) => (target instanceof SVGElement && target.dataset.point) || "";

/** What the record, the opening rule and the player have put on the board. @param {Scene} scene */
function noteLayer({ position, marks = [], branches = [], excluded = [], allowed, offers = [] }) {
  const stones = stonesOf(position);
  const barred = allowed
    ? pointsOf(position).filter((point) => !allowed.includes(point) && !stones.has(point))
    : [];
  return [
    ...barred.map((point) => at(position, point, "barred", square(1, {}))),
    ...offers.map((point, index) =>
      at(
        position,
        point,
        "offer",
        ...piece(position, "black"),
        label(`${index + 1}`, 0.42, "number black"),
      ),
    ),
    ...branches.map((point) => at(position, point, "branch", svg("circle", { r: 0.44 }))),
    ...markLayer(position, marks),
    ...excluded.map((point) =>
      at(position, point, "excluded", svg("circle", { r: 0.36 }), cross(0.25, "")),
    ),
  ];
}

export class Board {
  #ground = svg("g");
  #stones = svg("g");
  #marks = svg("g");
  #targets = svg("g");
  element = svg(
    "svg",
    { class: "board", tabindex: 0, role: "application", preserveAspectRatio: "xMidYMin" },
    this.#ground,
    this.#stones,
    this.#marks,
    this.#targets,
  );
  /** @type {Scene | undefined} */
  #scene;
  #hovered = "";
  #cursor = "";

  /** @param {(point: string) => unknown} onPoint */
  constructor(onPoint) {
    const { element } = this;
    element.onpointermove = (event) =>
      this.#hover(event.pointerType === "touch" ? "" : pointUnder(event));
    element.onpointerleave = () => this.#hover("");
    // A click leaves the arrow keys to the page; Tab gives them to the board.
    element.onmousedown = (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    element.onclick = (event) => pointUnder(event) && void onPoint(pointUnder(event));
    element.onblur = () => this.#hover("");
    element.onkeydown = (event) => {
      const step = steps[event.key];
      if (step) this.#moveCursor(step);
      else if (event.key === "Enter" || event.key === " ") onPoint(this.#cursor);
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** @param {Scene} scene */
  show(scene) {
    const { position } = scene;
    const before = this.#scene;
    this.#scene = scene;
    if (before?.position.game !== position.game) {
      const { viewBox, ground, targets } = emptyBoard(position);
      this.element.setAttribute("viewBox", viewBox);
      fill(this.#ground, ...ground);
      fill(this.#targets, ...targets);
      this.#hovered = "";
      this.#cursor = pointAt(position, position.width >> 1, position.height >> 1);
    }
    if (before?.position !== position || before.numbers !== scene.numbers) {
      fill(this.#stones, ...stoneLayer(position, Boolean(scene.numbers)));
      if (before?.position.moves.length === position.moves.length - 1)
        this.#dropLastStone(position);
    }
    this.element.classList.toggle("open", Boolean(scene.open));
    this.#drawMarks();
  }

  /** @param {Position} position */
  #dropLastStone(position) {
    if (position.look !== "holes" || matchMedia("(prefers-reduced-motion)").matches) return;
    const last = position.moves[position.moves.length - 1];
    const fall = placeOf(position, last)[1] + 1;
    this.#stones
      .querySelector(`[data-stone="${last}"]`)
      ?.animate(
        { translate: [`0 ${-fall}px`, "0 0"] },
        { duration: 110 * Math.sqrt(fall), easing: "ease-in" },
      );
  }

  /** @param {string} point */
  #hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#drawMarks();
  }

  /** @param {[number, number]} step */
  #moveCursor([across, down]) {
    const position = this.#scene?.position;
    if (!position) return;
    const [x, y] = placeOf(position, this.#cursor);
    const { width, height } = position;
    this.#cursor = pointAt(position, (x + across + width) % width, (y + down + height) % height);
    this.#hover(this.#cursor);
  }

  #drawMarks() {
    if (!this.#scene) return;
    const {
      position,
      open,
      thought,
      candidates,
      heat,
      preview,
      allowed,
      ringed = [],
    } = this.#scene;
    const stones = stonesOf(position);
    const hovered = this.#scene.marking ? undefined : moveFor(position, this.#hovered);
    const wanted = preview || (open && candidates && hovered);
    const previewed = thought && shownCandidates(thought).find(({ move }) => move === wanted);
    const marks = thought && heat && !previewed ? heatLayer(position, thought) : [];
    if (previewed) {
      marks.push(...lineLayer(position, previewed));
    } else {
      if (thought && candidates) marks.push(...candidateLayer(position, thought));
      marks.push(...noteLayer(this.#scene));
      if (
        open &&
        position.to_move &&
        hovered &&
        !stones.has(hovered) &&
        !position.forbidden.includes(hovered) &&
        (allowed?.includes(hovered) ?? true)
      ) {
        marks.push(at(position, hovered, "ghost", ...piece(position, position.to_move)));
      }
    }
    for (const point of ringed)
      marks.push(at(position, point, "better", svg("circle", { r: 0.52 })));
    fill(this.#marks, ...marks, at(position, this.#cursor, "cursor", square(0.96, { rx: 0.15 })));
    const under = stones.get(this.#cursor) ?? "empty";
    this.element.ariaLabel = `Board, at ${this.#cursor}, ${under}. Arrows move and Enter places a stone.`;
  }
}
