// Draws the parts of a board. Neighbouring points are one unit apart, and y runs downwards.
import { svg } from "./dom.js";
/** @import {Color, Position} from "./types.js" */

const letterA = "a".charCodeAt(0);

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/** @type {(position: Position, y: number) => number} */
const rowNumber = ({ height, rows_from_top }, y) => (rows_from_top ? y + 1 : height - y);

/** @type {(position: Position, x: number, y: number) => string} */
export const pointAt = (position, x, y) =>
  String.fromCharCode(letterA + x) + rowNumber(position, y);

/** @type {(position: Position, point: string) => [number, number]} */
export function placeOf({ height, rows_from_top }, point) {
  const row = Number(point.slice(1));
  return [point.charCodeAt(0) - letterA, rows_from_top ? row - 1 : height - row];
}

/**
 * Returns a move's points: none for a pass, and two for a piece's move.
 * @type {(move: string) => string[]}
 */
export const endsOf = (move) => move.match(/[a-z]\d+/g) ?? [];

/**
 * Returns where a column and a row from the top are drawn. Rows of hexagons are shifted.
 * @type {(position: Position, x: number, y: number) => [number, number]}
 */
const spot = ({ look, height }, x, y) =>
  look === "hexagons" ? [x + (height - 1 - y) / 2, (y * Math.sqrt(3)) / 2] : [x, y];

/** @type {(position: Position, point: string) => [number, number]} */
export const centreOf = (position, point) => spot(position, ...placeOf(position, point));

/** Tic-tac-toe is played in cells, with crosses and noughts. @param {Position} position */
export const inCells = (position) => position.look === "cells";

/** @param {Position} position */
const inSquares = ({ look }) => look === "discs" || look === "squares";

/**
 * Draws `parts` on a point or a move. A piece's move has them at the end of a line from the piece,
 * short of where it goes, so that other moves to that point have room. A pass draws nothing.
 * @type {(position: Position, move: string, className: string, ...parts: (Node | false)[]) => SVGGElement}
 */
export function at(position, move, className, ...parts) {
  const [from, to] = endsOf(move).map((point) => centreOf(position, point));
  if (!from) return svg("g");
  if (!to) return svg("g", { class: className, transform: `translate(${from})` }, ...parts);
  const way = [to[0] - from[0], to[1] - from[1]];
  const step = way.map((part) => part * (1 - 0.36 / Math.max(...way.map(Math.abs))));
  return svg(
    "g",
    { class: className, transform: `translate(${from[0] + step[0]} ${from[1] + step[1]})` },
    svg("path", { class: "way", d: `M0 0L${-step[0]} ${-step[1]}` }),
    svg("g", { transform: "scale(0.4)" }, ...parts),
  );
}

/**
 * Browsers space tiny fonts badly, so the text is set large and scaled down.
 * @type {(text: string, size: number, className: string, x?: number, y?: number) => SVGElement}
 */
export const label = (text, size, className, x = 0, y = 0) =>
  svg(
    "text",
    { class: className, "font-size": 20, transform: `translate(${x} ${y}) scale(${size / 20})` },
    text,
  );

/** @type {(reach: number, className: string) => SVGElement} */
export const cross = (reach, className) =>
  svg("path", {
    class: className,
    d: `M${-reach} ${-reach}L${reach} ${reach}M${-reach} ${reach}L${reach} ${-reach}`,
  });

/** @type {(side: number, attributes: Record<string, string | number>) => SVGElement} */
export const square = (side, attributes) =>
  svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, ...attributes });

/** @type {(position: Position, color: Color) => SVGElement[]} */
export function piece(position, color) {
  if (!inCells(position)) {
    const r = inSquares(position) ? 0.4 : 0.465;
    return [
      svg("circle", { class: "shadow", cx: 0.035, cy: 0.055, r: r + 0.005 }),
      svg("circle", { class: `stone ${color}`, r }),
    ];
  }
  return [
    color === "black" ? cross(0.25, "sign black") : svg("circle", { class: "sign white", r: 0.28 }),
  ];
}

/** @type {(position: Position, number: number, className: string) => SVGElement} */
export const moveNumber = (position, number, className) =>
  inCells(position)
    ? label(`${number}`, 0.15, `number in-cell ${className}`, 0.39, 0.39)
    : label(`${number}`, number < 100 ? 0.46 : 0.38, `number ${className}`);

/** Returns the gradients that board.css refers to. They must be in the page once. */
export function gradients() {
  /** @type {(id: string, ...colors: string[]) => SVGElement} */
  const stone = (id, ...colors) =>
    svg(
      "radialGradient",
      { id, cx: 0.36, cy: 0.3, r: 0.75 },
      ...colors.map((color, index) => svg("stop", { offset: index / 2, "stop-color": color })),
    );
  return svg(
    "svg",
    { width: 0, height: 0, display: "block", "aria-hidden": "true" },
    stone("black-stone", "#666a73", "#1d1e22", "#08090a"),
    stone("white-stone", "#ffffff", "#f1efe9", "#bdbab1"),
    svg(
      "linearGradient",
      { id: "wood", x2: 1, y2: 1 },
      svg("stop", { class: "wood-light" }),
      svg("stop", { class: "wood-dark", offset: 1 }),
    ),
  );
}

/** Returns the lines along one side that have star points. @param {number} size */
function starLines(size) {
  if (size < 9) return [];
  const inset = size < 13 ? 2 : 3;
  return [inset, size - 1 - inset, ...(size % 2 === 1 && size > 15 ? [(size - 1) / 2] : [])];
}

/** @param {Position} position */
export const pointsOf = (position) =>
  upTo(position.width).flatMap((x) => upTo(position.height).map((y) => pointAt(position, x, y)));

/** @param {Position} position */
function grid(position) {
  const { width, height, look } = position;
  if (look === "holes" || look === "hexagons") {
    const corners = upTo(6).map((corner) =>
      [Math.sin, Math.cos].map((part) => part((corner * Math.PI) / 3) / Math.sqrt(3)),
    );
    return pointsOf(position).map((point) =>
      look === "holes"
        ? at(position, point, "hole", svg("circle", { r: 0.44 }))
        : at(position, point, "grid", svg("path", { d: `M${corners.join("L")}Z` })),
    );
  }
  if (inSquares(position)) {
    return pointsOf(position).map((point) => {
      const [x, y] = placeOf(position, point);
      const shade = (x + height - y) % 2 === 1 ? "dark" : "light";
      return at(position, point, look === "discs" ? "felt" : `chequer ${shade}`, square(1, {}));
    });
  }
  if (inCells(position)) {
    const across = upTo(height - 1).map((y) => `M-0.44 ${y + 0.5}H${width - 0.56}`);
    const down = upTo(width - 1).map((x) => `M${x + 0.5} -0.44V${height - 0.56}`);
    return [svg("path", { class: "grid", d: [...across, ...down].join("") })];
  }
  const across = upTo(height).map((y) => `M0 ${y}H${width - 1}`);
  const down = upTo(width).map((x) => `M${x} 0V${height - 1}`);
  const stars = starLines(width).flatMap((x) => starLines(height).map((y) => [x, y]));
  if (width % 2 === 1 && height % 2 === 1) stars.push([(width - 1) / 2, (height - 1) / 2]);
  return [
    svg("path", { class: "grid", d: [...across, ...down].join("") }),
    svg("rect", { class: "grid frame", width: width - 1, height: height - 1 }),
    ...stars.map(([cx, cy]) => svg("circle", { class: "star", cx, cy, r: 0.1 })),
  ];
}

/** Draws the board with its lines and coordinates, and a click target for each point. @param {Position} position */
export function emptyBoard(position) {
  const { width, height } = position;
  const type = Math.min(0.36, Math.max(width, height) / 26);
  const slant = position.look === "hexagons" ? 0.25 : 0;
  const margin = 0.5 + slant + 1.7 * type;
  const bounds = {
    x: -margin,
    y: -margin,
    width: spot(position, width - 1, 0)[0] + 2 * margin,
    height: spot(position, 0, height - 1)[1] + 2 * margin,
  };
  const out = 0.5 + slant + 0.8 * type;
  /** @type {(text: string, x: number, y: number) => SVGElement} */
  const coordinate = (text, x, y) => label(text, type, "coordinate", ...spot(position, x, y));
  const letters = upTo(width).flatMap((x) =>
    [-out, height - 1 + out].map((y) =>
      coordinate(
        position.look === "holes" && y < 0 ? `${x + 1}` : pointAt(position, x, 0)[0],
        x,
        y,
      ),
    ),
  );
  const numbers = upTo(height).flatMap((y) =>
    [-out, width - 1 + out].map((x) => coordinate(`${rowNumber(position, y)}`, x, y)),
  );
  const targets = pointsOf(position).map((point) => {
    const [x, y] = centreOf(position, point);
    return square(1, { class: "target", x: x - 0.5, y: y - 0.5, "data-point": point });
  });
  const wood = svg("rect", { ...bounds, rx: 0.7 * type, fill: "url(#wood)" });
  return {
    viewBox: Object.values(bounds).join(" "),
    ground: [wood, ...grid(position), ...letters, ...numbers],
    targets,
  };
}
