// Draws the layers on a board: the game's stones and marks, and the search's results.
import {
  at,
  centreOf,
  cross,
  endsOf,
  inCells,
  label,
  moveNumber,
  piece,
  pointsOf,
  square,
} from "./board_shapes.js";
import { svg } from "./dom.js";
import { colors as bothColors, compact, opposite } from "./words.js";
/** @import {Candidate, Color, Mark, Position, SearchInfo} from "./types.js" */

const mostCandidates = 10;
export const longestLine = 24;

/** @type {(position: Position) => Map<string, Color>} */
export function stonesOf({ stones: given, setup, moves, colors }) {
  const stones = new Map(given ? [] : moves.map((move, index) => [move, colors[index]]));
  for (const color of bothColors)
    for (const point of (given ?? setup)?.[color] ?? []) stones.set(point, color);
  return stones;
}

/**
 * Returns the move that a click on this point means, if any. Two clicks give a piece's two points.
 * @type {(position: Position, clicked: string) => string | undefined}
 */
export function moveFor(position, clicked) {
  if (position.legal) return position.legal.find((move) => move === clicked);
  if (position.aims) return position.aims[clicked];
  return stonesOf(position).has(clicked) ? undefined : clicked;
}

/**
 * Returns the points to which the piece on `from` may move.
 * @type {(position: Position, from: string) => string[]}
 */
export const destinations = ({ legal = [] }, from) =>
  legal.map(endsOf).flatMap(([start, end]) => (start === from && end ? [end] : []));

/** @type {(position: Position, point: string) => SVGElement} */
export const legalDot = (position, point) =>
  at(position, point, "legal", svg("circle", { r: 0.13 }));

/**
 * Marks the legal moves where they are few, and otherwise the empty points that are illegal.
 * @param {Position} position
 */
function legalityMarks(position) {
  const { legal, look, to_move, forbidden } = position;
  const points = legal?.filter((move) => endsOf(move).length === 1) ?? [];
  if (look === "discs") return points.map((point) => legalDot(position, point));
  if (legal?.some((move) => endsOf(move).length === 2)) return [];
  const taken = stonesOf(position);
  const isBarred = (/** @type {string} */ point) =>
    to_move && position.aims && !taken.has(point) && !position.aims[point];
  return [...forbidden, ...pointsOf(position).filter(isBarred)].map((point) =>
    at(position, point, "", cross(0.2, "forbidden")),
  );
}

/** @param {Position} position */
function winningRow(position) {
  const row = position.winning_row;
  if (row.length === 0) return [];
  const ends = [row[0], row[row.length - 1]].map((point) => centreOf(position, point));
  return [svg("path", { class: "winning", d: `M${ends.join("L")}` })];
}

/** @type {(position: Position, numbered: boolean) => SVGElement[]} */
export function stoneLayer(position, numbered) {
  const { moves, colors } = position;
  const lastTurn = colors.findLastIndex((color) => color !== colors.at(-1)) + 1;
  const targets = moves.map((move) => endsOf(move).at(-1));
  const stones = [...stonesOf(position)].map(([point, color]) => {
    const index = targets.lastIndexOf(point);
    const letter = !numbered && position.labels?.[point];
    const isLast = index >= lastTurn;
    const dot = inCells(position) ? { cx: 0.39, cy: 0.39, r: 0.04 } : { cx: 0, cy: 0, r: 0.13 };
    const number = position.numbers?.[point] ?? index + 1;
    const stone = at(
      position,
      point,
      "placed",
      ...piece(position, color),
      position.winning_row.includes(point) &&
        !inCells(position) &&
        svg("circle", { class: "lit", r: 0.45 }),
      numbered && number > 0 && moveNumber(position, number, isLast ? "latest" : color),
      !numbered && !letter && isLast && svg("circle", { class: "last", ...dot }),
      letter ? label(letter, 0.46, `number ${isLast ? "latest" : color}`) : false,
    );
    stone.dataset.stone = point;
    return stone;
  });
  const vacated = moves
    .slice(lastTurn)
    .flatMap((move) => endsOf(move).slice(0, -1))
    .map((point) => at(position, point, "vacated", square(1, {})));
  const territory = bothColors.flatMap((color) =>
    (position.territory?.[color] ?? []).map((point) =>
      at(position, point, `territory ${color}`, square(0.34, {})),
    ),
  );
  return [...winningRow(position), ...vacated, ...stones, ...territory, ...legalityMarks(position)];
}

/** @type {(position: Position, info: SearchInfo) => SVGElement[]} */
export function policyLayer(position, { policy }) {
  const most = Math.max(...Object.values(policy));
  return Object.entries(policy).map(([point, prior]) =>
    at(position, point, "", square(1, { class: "heat", opacity: 0.8 * Math.sqrt(prior / most) })),
  );
}

/** Returns the candidates with enough visits to show, the best first. @param {SearchInfo} info */
export function shownCandidates({ candidates }) {
  const most = Math.max(...candidates.map((candidate) => candidate.visits));
  const isWon = candidates[0]?.result === "win";
  return candidates
    .filter(
      ({ visits, result, multipv }, rank) =>
        rank === 0 ||
        multipv !== undefined ||
        (visits > most / 1000 && (!isWon || result !== "unknown")),
    )
    .slice(0, mostCandidates);
}

/** @type {(position: Position, info: SearchInfo) => SVGElement[]} */
export function candidateLayer(position, info) {
  return shownCandidates(info).map(({ move, value, visits, result, stones }, rank) => {
    const grade = value < info.candidates[0].value - 0.2 ? "worse" : "";
    const headline = result === "unknown" ? `${Math.round(50 * (value + 1))}` : result;
    const detail = stones === undefined ? compact(visits) : `in ${stones}`;
    const mark = svg(
      "g",
      { transform: `scale(${inCells(position) ? 0.55 : 1})` },
      svg("circle", { r: 0.46 }),
      label(headline, 0.34, "headline", 0, -0.11),
      label(detail, 0.25, "detail", 0, 0.19),
    );
    return at(position, move, `candidate ${rank === 0 ? "best" : grade} ${result}`, mark);
  });
}

/** @type {Record<string, () => SVGElement>} */
const shapes = {
  triangle: () => svg("path", { d: "M0 -0.3L0.27 0.18H-0.27Z" }),
  square: () => square(0.44, {}),
  circle: () => svg("circle", { r: 0.25 }),
  cross: () => cross(0.22, ""),
};

/** @type {(position: Position, marks: Mark[]) => SVGElement[]} */
export function markLayer(position, marks) {
  const stones = stonesOf(position);
  return marks.map(({ point, shape, text = "" }) => {
    const under = `on-${stones.get(point) ?? "wood"}`;
    if (shape) return at(position, point, `shape ${under}`, shapes[shape]());
    const letters = [...text];
    const shown = letters.length > 4 ? [...letters.slice(0, 3), "…"] : letters;
    const width = shown.reduce((sum, letter) => sum + (letter > "\u2e80" ? 1 : 0.62), 0);
    const plate = !stones.has(point) && svg("circle", { class: "plate", r: 0.42 });
    const size = Math.min(0.56, 0.92 / width);
    return at(position, point, `label ${under}`, plate, label(shown.join(""), size, ""));
  });
}

/** @type {(position: Position, candidate: Candidate) => SVGElement[]} */
export function lineLayer(position, { line }) {
  const perTurn = position.stones_per_turn;
  const mover = position.to_move ?? "black";
  return line.slice(0, longestLine).map((move, index) => {
    const turn = Math.floor((index + perTurn - position.stones_left) / perTurn);
    const color = turn % 2 === 0 ? mover : opposite(mover);
    return at(
      position,
      move,
      "preview",
      ...piece(position, color),
      moveNumber(position, index + 1, color),
    );
  });
}
