// The Play view.
import { Board } from "./board.js";
import { moveFor } from "./board_layers.js";
import { repeating, withoutOverlap } from "./clicks.js";
import { Clocks } from "./clocks.js";
import { ask, box, button, fill, html, select, span } from "./dom.js";
import { askForGame } from "./game_dialog.js";
import { share } from "./links.js";
import { Match } from "./match.js";
import { MoveList } from "./move_list.js";
import { PlayerPicker } from "./player_picker.js";
import { showSavedGames } from "./saved_games_dialog.js";
import { askToExport, saveSgf } from "./saving.js";
import { Session } from "./session.js";
import { Thinking } from "./thinking.js";
import { capital, colors, gameName } from "./words.js";
/** @import {Terms} from "./match.js" */
/** @import {OwnNet, Seat} from "./types.js" */

const keptNote = "The game on the board stays under Games…";

/** @type {Record<string, string | undefined>} */
const choiceNames = {
  black: "Play Black",
  white: "Play White",
  add: "Add two stones",
  offer: "Offer ten",
};

/** @param {Match} match */
function stateOf({ view, mover, failure, isThinking, session }) {
  if (mover && session.isElsewhere) return `This game is running in another tab. ${view.status}`;
  if (mover && isThinking) return `${capital(mover)} is thinking…`;
  if (mover && failure) return `${capital(mover)} has stopped: ${failure}`;
  return (mover && view.state.paused ? "Paused. " : "") + view.status;
}

/** @param {Match} match */
function timePicker(match) {
  /** @type {[number, string][]} */
  const times = [100, 300, 1000, 3000, 10_000, 30_000].map((ms) => [ms, `${ms / 1000} s`]);
  const picker = select("Thinking time", times, match.settings.milliseconds, (ms) =>
    match.setEngineTime(Number(ms)),
  );
  const title = "For full strength, engines and runs";
  return { picker, element: html("label", { title }, span("faint", "Engine time"), picker) };
}

/** @param {(sgf: string) => unknown} onReview */
export async function playView(onReview) {
  const thinking = new Thinking("play.options", () => drawBoard());
  const match = await Match.restore(thinking);
  const board = new Board((point) => match.say(({ position }) => moveFor(position, point)));
  const moves = new MoveList((node) => match.go({ action: "go", node }));
  const status = html("div", { className: "status", role: "status" });
  const choices = box("row choices");
  const clocks = new Clocks();
  const time = timePicker(match);
  const seats = colors.map((color, index) => {
    const seat = () => index ^ match.view.black_seat;
    const picker = new PlayerPicker(capital(color), (chosen) => match.seat(seat(), chosen));
    const element = box("seat", span(`disc ${color}`), picker.element, clocks.besideSeats[color]);
    return { color, seat, picker, element };
  });
  let shownBlackSeat = -1;

  function begin() {
    shownBlackSeat = -1;
    time.picker.value = `${match.settings.milliseconds}`;
    void match.proceed();
  }
  /** Takes the game over from other tabs, and continues it from its stored state. */
  async function catchUp() {
    if (!(await match.session.takeOver())) return;
    thinking.clear();
    await match.checkSeats().finally(begin);
  }
  /** @param {Partial<Terms>} terms */
  const start = (terms) => match.setUp(terms).then(begin);
  /** @param {Partial<Terms>} [terms] */
  const newGame = (terms) =>
    askForGame({ ...match.settings, ...terms }, match.session.isEmpty ? "" : keptNote, start);
  /** @type {(title: string, terms: Partial<Terms>) => unknown} */
  function confirmAndStart(title, terms) {
    if (match.session.isEmpty || match.view.finished) return start(terms);
    ask(title, "Start", () => start(terms), html("p", {}, `This game is not over. ${keptNote}`));
  }
  /** @param {string} id */
  const reopen = async (id) => match.change(await Session.restore(id)).then(begin);

  async function resume() {
    if (match.session.isElsewhere) await catchUp();
    await match.checkSeats();
    shownBlackSeat = -1;
    await match.act({ action: "resume" });
  }
  const isHeld = () => match.view.state.paused || match.failure !== "" || match.session.isElsewhere;
  const buttons = {
    undo: button("Undo", () => match.go({ action: "undo" }), {
      title: "Key: U",
      className: repeating,
    }),
    redo: button("Redo", () => match.go({ action: "redo" }), {
      title: "Key: R",
      className: repeating,
    }),
    hint: button("Hint", () => match.askForHint(), { title: "Key: H" }),
    pass: button("Pass", () => match.act({ action: "pass" })),
    resign: button("Resign", () => match.go({ action: "resign" })),
    pause: button("Pause", () => (isHeld() ? resume() : match.act({ action: "pause" })), {
      title: "Key: P",
    }),
    step: button("Step", () => match.proceed(true), { title: "Key: S", className: repeating }),
    fresh: button(
      "New game",
      withoutOverlap(() => newGame()),
      { title: "Key: N" },
    ),
    rematch: button(
      "Rematch",
      withoutOverlap(() =>
        confirmAndStart("Rematch", { seats: match.settings.seats.toReversed() }),
      ),
      { title: "With the sides swapped" },
    ),
    review: button(
      "Review",
      withoutOverlap(() => onReview(match.session.sgf)),
    ),
    saved: button("Games…", () => showSavedGames("play", match.session.entry.id, reopen)),
    save: button("Save", () => saveSgf(match.session), { title: "As SGF" }),
    export: button("Export…", () => askToExport(match.session, board)),
    link: button("Link", () => share(match.view)),
  };

  function drawBoard() {
    const { position, opening, marks } = match.view;
    board.show({
      ...thinking.boardState(position, match.isPersonsTurn && !opening?.choices.length),
      marks,
      ringed: match.hint,
      allowed: opening?.points.length && match.isPersonsTurn ? opening.points : undefined,
      offers: opening?.offers,
    });
  }

  function drawButtons() {
    const { view, mover, hasPerson, isPersonsTurn } = match;
    buttons.undo.disabled = !view.can_undo;
    buttons.redo.disabled = view.state.node === view.state.tip;
    buttons.hint.disabled = !isPersonsTurn;
    const mayPass = view.position.legal?.includes("pass") ?? view.opening === undefined;
    buttons.pass.disabled = !isPersonsTurn || !mayPass;
    buttons.resign.disabled = view.finished;
    buttons.pause.disabled = !mover;
    buttons.step.disabled =
      !mover || isPersonsTurn || !isHeld() || match.isThinking || match.session.isElsewhere;
    for (const name of /** @type {const} */ (["review", "save", "export", "link"]))
      buttons[name].disabled = match.session.isEmpty;
    buttons.hint.hidden = buttons.resign.hidden = !hasPerson;
    buttons.pass.hidden = !hasPerson || !(view.position.has_pass ?? view.position.kind === "renju");
    const shouldPass = match.hint.includes("pass") || `${view.position.legal}` === "pass";
    buttons.pass.className = isPersonsTurn && shouldPass ? "primary" : "";
    buttons.step.hidden = hasPerson && !isHeld();
    buttons.pause.hidden = buttons.step.hidden && match.settings.time === 0;
    buttons.rematch.className = view.finished ? "primary" : "";
    fill(buttons.pause, isHeld() ? "Resume" : "Pause");
    const offered = isPersonsTurn ? (view.opening?.choices ?? []) : [];
    fill(
      choices,
      ...offered.map((word) =>
        button(choiceNames[word] ?? word, () => match.say(() => word), {
          className: match.hint.includes(word) ? "primary" : "",
        }),
      ),
    );
  }

  match.onChange = () => {
    const { view, mover, settings } = match;
    const { position } = view;
    const discs = mover
      ? Array.from({ length: position.stones_left }, () => span(`disc ${mover}`))
      : [];
    const line = box("row unbroken", ...discs, stateOf(match));
    fill(
      status,
      line,
      box("faint", [gameName(position), position.tally].filter(Boolean).join(" · ")),
      choices,
    );
    for (const { color, seat, picker, element } of seats) {
      element.classList.toggle("active", color === mover);
      if (shownBlackSeat !== view.black_seat) picker.show(settings.seats[seat()], match.roster);
    }
    shownBlackSeat = view.black_seat;
    time.element.hidden = settings.time > 0;
    drawButtons();
    clocks.show(match.session);
    moves.show(view);
    drawBoard();
  };
  const flag = withoutOverlap(() => match.charge());
  setInterval(() => {
    if (!match.isRunning) return;
    match.session.noteClock();
    if (clocks.show(match.session)) void flag();
  }, 100);
  const onUse = () => match.isActive && !document.hidden && catchUp();
  addEventListener("focus", onUse);
  document.addEventListener("visibilitychange", onUse);

  /** @type {(game: string, opponent: Seat) => unknown} */
  const challenge = (game, opponent) =>
    confirmAndStart("New game", { game, seats: [{ player: "human" }, opponent], opening_rule: "" });

  /** Seats the net in the engine's place, if it can play the game on the board. @param {OwnNet} net */
  async function playOwnNet({ name, game }) {
    const seat = { player: "net", run: name };
    await match.session.takeOver();
    await match.checkSeats();
    if (!match.roster.runs.some((run) => run.name === name)) return challenge(game, seat);
    const [first, second] = match.view.state.seats;
    await match.seat(second.person && !first.person ? 0 : 1, seat);
    begin();
  }

  const { undo, redo, hint, pass, resign, pause, step, fresh, rematch, review } = buttons;
  const controls = box(
    "card",
    ...seats.map(({ element }) => element),
    box("row even", undo, redo, hint, pass, resign, pause, step),
    box("row even", fresh, rematch, review, buttons.saved),
    box("row even", time.element, buttons.save, buttons.export, buttons.link),
  );
  return {
    element: box(
      "table",
      box("stage", box("head", status, clocks.element), board.element),
      box("side", controls, thinking.element, moves.element),
    ),
    keys: { u: undo, r: redo, h: hint, p: pause, s: step, n: fresh },
    playOwnNet,
    challenge,
    async enter() {
      match.isActive = true;
      try {
        // A tab that is opened in the background leaves the game to the one in use.
        if (!document.hidden) await match.session.takeOver();
        await match.checkSeats();
      } finally {
        begin();
      }
    },
    leave() {
      match.isActive = false;
      return match.proceed();
    },
  };
}
