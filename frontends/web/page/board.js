// A board that takes clicks, taps and keys.
import {
  candidateLayer,
  destinations,
  legalDot,
  policyLayer,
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
/** @import {Mark, Position, SearchInfo} from "./types.js" */

/**
 * @typedef {object} BoardState
 * @property {Position} position
 * @property {boolean} [open] Whether a person may place a stone.
 * @property {"points" | "moves"} [marking] What a click marks, which nothing under the pointer may hide.
 * @property {SearchInfo} [info] The search of this position.
 * @property {boolean} [candidates]
 * @property {boolean} [heat] Whether the policy is shown as a heat map.
 * @property {boolean} [numbers]
 * @property {string} [preview] The candidate whose line is shown.
 * @property {string[]} [ringed] Points that are recommended.
 * @property {Mark[]} [marks]
 * @property {string[]} [branches] The points at which the record continues.
 * @property {string[]} [excluded] The moves that the analysis leaves out.
 * @property {string[]} [allowed] The points that an opening rule allows. The others are shaded.
 * @property {string[]} [offers] Fifth stones that have been offered.
 */

/** @type {Record<string, [number, number] | undefined>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
const pointUnder = ({ target }) => (target instanceof SVGElement && target.dataset.point) || "";

/** Draws the marks of the record, the opening rule and the user. @param {BoardState} boardState */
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
  /** @type {BoardState | undefined} */
  #boardState;
  #hovered = "";
  #cursor = "";
  /** The piece that has been chosen to move. */
  #lifted = "";

  /** @param {(point: string) => unknown} onClick It gets a point, or a piece's two points. */
  constructor(onClick) {
    const { element } = this;
    /** @param {string} point */
    const onPoint = (point) => {
      const clicked = this.#choose(point);
      if (clicked) onClick(clicked);
    };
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

  /** @param {BoardState} boardState */
  show(boardState) {
    const { position } = boardState;
    const before = this.#boardState;
    this.#boardState = boardState;
    if (before?.position.game !== position.game) {
      const { viewBox, ground, targets } = emptyBoard(position);
      this.element.setAttribute("viewBox", viewBox);
      fill(this.#ground, ...ground);
      fill(this.#targets, ...targets);
      this.#hovered = "";
      this.#cursor = pointAt(position, position.width >> 1, position.height >> 1);
    }
    if (`${before?.position.moves}` !== `${position.moves}` || !boardState.open) this.#lifted = "";
    if (before?.position !== position || before.numbers !== boardState.numbers) {
      fill(this.#stones, ...stoneLayer(position, Boolean(boardState.numbers)));
      if (before?.position.moves.length === position.moves.length - 1)
        this.#dropLastStone(position);
    }
    this.element.classList.toggle("open", Boolean(boardState.open));
    this.#drawMarks();
  }

  /** Returns what a click means, or nothing if it only lifts or drops a piece. @param {string} point */
  #choose(point) {
    if (!this.#boardState?.open || this.#boardState.marking === "points") return point;
    const { position } = this.#boardState;
    const from = this.#lifted;
    const arrives = destinations(position, from).includes(point);
    const canMove = destinations(position, point).length > 0;
    this.#lifted = canMove && !arrives && point !== from ? point : "";
    this.#drawMarks();
    if (arrives) return from + point;
    return this.#lifted ? "" : point;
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
    const position = this.#boardState?.position;
    if (!position) return;
    const [x, y] = placeOf(position, this.#cursor);
    const { width, height } = position;
    this.#cursor = pointAt(position, (x + across + width) % width, (y + down + height) % height);
    this.#hover(this.#cursor);
  }

  #drawMarks() {
    if (!this.#boardState) return;
    const {
      position,
      open,
      info,
      candidates,
      heat,
      preview,
      allowed,
      ringed = [],
    } = this.#boardState;
    const stones = stonesOf(position);
    const hovered = this.#boardState.marking ? undefined : moveFor(position, this.#hovered);
    const wanted = preview || (open && candidates && hovered);
    const previewed = info && shownCandidates(info).find(({ move }) => move === wanted);
    const marks = info && heat && !previewed ? policyLayer(position, info) : [];
    if (previewed) {
      marks.push(...lineLayer(position, previewed));
    } else {
      if (info && candidates) marks.push(...candidateLayer(position, info));
      marks.push(...noteLayer(this.#boardState));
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
    if (this.#lifted) {
      marks.push(at(position, this.#lifted, "lifted", svg("circle", { r: 0.45 })));
      marks.push(...destinations(position, this.#lifted).map((to) => legalDot(position, to)));
    }
    for (const point of ringed)
      marks.push(at(position, point, "better", svg("circle", { r: 0.52 })));
    fill(this.#marks, ...marks, at(position, this.#cursor, "cursor", square(0.96, { rx: 0.15 })));
    const under = stones.get(this.#cursor) ?? "empty";
    this.element.ariaLabel = `Board, at ${this.#cursor}, ${under}. Arrows move and Enter plays.`;
  }
}
