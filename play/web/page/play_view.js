// The Play view.
import * as api from "./api.js";
import { Board } from "./board.js";
import { ask, box, button, download, fill, html, select, span } from "./dom.js";
import { askForGame } from "./game_dialog.js";
import { share } from "./links.js";
import { Match } from "./match.js";
import { MoveList } from "./move_list.js";
import { PlayerPicker } from "./player_picker.js";
import { Thinking } from "./thinking.js";
import { capital, describe, gameName, opposite } from "./words.js";
/** @import {Color, GameRecord, OwnNet, Seat} from "./types.js" */

/** @param {Match} match */
function stateOf(match) {
  const { mover, resigned, timeline } = match;
  if (resigned) return `${capital(resigned)} resigns. ${capital(opposite(resigned))} wins`;
  if (!mover || match.isPerson(mover)) return describe(timeline.position);
  return match.paused ? `Paused. ${describe(timeline.position)}` : `${capital(mover)} is thinking…`;
}

/**
 * @param {Match} match
 * @param {Color} color
 */
function seatRow(match, color) {
  const picker = new PlayerPicker(capital(color), (seat) => match.seat(color, seat));
  return {
    color,
    picker,
    element: box("seat", span(`disc ${color}`), picker.element, match.clocks.faces[color]),
  };
}

/** @param {Match} match */
function timePicker(match) {
  /** @type {[number, string][]} */
  const times = [100, 300, 1000, 3000, 10_000, 30_000].map((ms) => [ms, `${ms / 1000} s`]);
  const picker = select("Thinking time", times, match.milliseconds, (ms) => {
    match.milliseconds = Number(ms);
    return match.setPaused(match.paused);
  });
  return html(
    "label",
    { title: "For full strength, engines and runs" },
    span("faint", "Engine time"),
    picker,
  );
}

/** @param {(record: GameRecord) => unknown} onReview */
export async function playView(onReview) {
  const thinking = new Thinking("play.options", () => drawBoard());
  const match = await Match.restore(thinking);
  const board = new Board((point) => match.place(point));
  const moves = new MoveList((cursor) => match.go(() => cursor));
  const status = html("div", { className: "status", role: "status" });
  const seats = [seatRow(match, "black"), seatRow(match, "white")];

  const begin = () => {
    for (const { color, picker } of seats) picker.show(match.seats[color], match.roster);
    void match.proceed();
  };
  /** @type {(game: string, seats?: Record<Color, Seat>) => Promise<void>} */
  const start = (game, chosen) => match.setUp(game, chosen).then(begin);
  const rematch = () =>
    start(match.timeline.end.game, { black: match.seats.white, white: match.seats.black });
  const buttons = {
    undo: button("Undo", () => match.undo(), { title: "Key: U" }),
    redo: button("Redo", () => match.redo(), { title: "Key: R" }),
    hint: button("Hint", () => match.askForHint(), { title: "Key: H" }),
    resign: button("Resign", () => match.resign()),
    pause: button("Pause", () => match.setPaused(!match.paused), { title: "Key: P" }),
    step: button("Step", () => match.proceed(true), { title: "Key: S" }),
    fresh: button("New game", () => askForGame(match.timeline.end, start), { title: "Key: N" }),
    rematch: button("Rematch", rematch, { title: "With the sides swapped" }),
    review: button("Review", () => onReview(match.record)),
    save: button("Save", async () => download("game.sgf", await api.sgf(match.record)), {
      title: "As SGF",
    }),
    link: button("Link", () => share(match.timeline.end, match.timeline.cursor)),
  };

  function drawBoard() {
    const scene = thinking.scene(match.timeline.position, match.isPerson(match.mover));
    board.show({ ...scene, ringed: match.hint });
  }

  match.onChange = () => {
    const { timeline, mover, paused, hasPerson } = match;
    const { position, end } = timeline;
    const stones = position.stones_left;
    const discs = mover ? Array.from({ length: stones }, () => span(`disc ${mover}`)) : [];
    fill(status, box("row", ...discs, stateOf(match)), box("faint", gameName(position)));
    for (const { color, element } of seats) element.classList.toggle("active", color === mover);
    buttons.undo.disabled = !match.canUndo;
    buttons.redo.disabled = timeline.cursor === end.moves.length;
    buttons.hint.disabled = !match.isPerson(mover);
    buttons.resign.disabled = buttons.pause.disabled = !mover;
    buttons.step.disabled = !mover || !paused;
    buttons.review.disabled =
      buttons.save.disabled =
      buttons.link.disabled =
        end.moves.length === 0;
    buttons.hint.hidden = buttons.resign.hidden = !hasPerson || paused;
    buttons.pause.hidden = buttons.step.hidden = hasPerson && !paused;
    buttons.rematch.className = mover ? "" : "primary";
    fill(buttons.pause, paused ? "Resume" : "Pause");
    moves.show(timeline);
    drawBoard();
  };

  /** It takes over the engine's side. A game that it cannot play is given up only if the visitor says so. @param {OwnNet} net */
  async function welcome({ name, game }) {
    const seat = { player: "net", run: name };
    const { end } = match.timeline;
    match.roster = await api.roster(end.game);
    if (match.roster.runs.some((run) => run.name === name)) {
      match.seats[match.isPerson("white") && !match.isPerson("black") ? "black" : "white"] = seat;
      return begin();
    }
    const change = () => start(game, { black: { player: "human" }, white: seat });
    if (end.moves.length === 0) return change();
    const warning = `${name} plays ${game}. A new game replaces the one on the board.`;
    ask("New game", "Start", change, html("p", {}, warning));
  }

  const { undo, redo, hint, resign, pause, step, fresh, review, save } = buttons;
  const controls = box(
    "card",
    ...seats.map(({ element }) => element),
    box("row even", undo, redo, hint, resign, pause, step),
    box("row even", fresh, buttons.rematch, review, save),
    box("row spread", timePicker(match), buttons.link),
  );
  return {
    element: box(
      "table",
      status,
      board.element,
      box("side", controls, thinking.element, moves.element),
    ),
    keys: { u: undo, r: redo, h: hint, p: pause, s: step, n: fresh },
    welcome,
    enter: () => match.setActive(true).then(begin),
    leave: () => match.setActive(false).then(() => match.proceed()),
    /** @type {(game: string, opponent: Seat) => Promise<void>} */
    challenge: (game, opponent) =>
      match.setUp(game, { black: { player: "human" }, white: opponent }),
  };
}
