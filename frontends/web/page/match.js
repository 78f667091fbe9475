// Runs a game in the Play view: its engines, hints and clocks.
import * as api from "./api.js";
import { migrateFirstRelease } from "./first_release.js";
import { firstGame, firstOpponent } from "./games.js";
import { availableSeat } from "./player_picker.js";
import { onClaim } from "./saved_games.js";
import { Session } from "./session.js";
import { capital, colors, seatName } from "./words.js";
/** @import {Thinking} from "./thinking.js" */
/** @import {Action, Roster, Seat, SessionView} from "./types.js" */

/**
 * The seats are in the order in which they begin, and the times in milliseconds.
 * @typedef {{game: string, seats: Seat[], opening_rule: string, time: number, increment: number}} Terms
 * @typedef {Terms & {milliseconds: number}} Settings
 */

const hintMilliseconds = 1500;
const mostMilliseconds = 60_000;
/** These limit an opening rule's step on the clock, and for a player that needs no more time. */
const timedStepMilliseconds = 10_000;
const quickStepMilliseconds = 1000;

/** @type {Settings} */
const defaults = {
  game: firstGame,
  seats: [{ player: "human" }, firstOpponent ?? { player: "easy" }],
  opening_rule: "",
  time: 0,
  increment: 0,
  milliseconds: 1000,
};

/** @param {Seat} seat */
const seatStateOf = (seat) => ({ name: seatName(seat), person: seat.player === "human" });

/** The shipped net takes an opening rule's steps for the weaker players, which otherwise move at once. @type {(seat: Seat, isTimed: boolean) => number} */
function stepLimit({ player }, isTimed) {
  if (!/^(full$|net\b)/.test(player)) return quickStepMilliseconds;
  return isTimed ? timedStepMilliseconds : mostMilliseconds;
}

/** @param {Settings} settings */
async function newSession(settings) {
  const { game, opening_rule, time, increment } = settings;
  const seats = settings.seats.map((seat) => ({ ...seatStateOf(seat), time, increment }));
  return Session.from("play", await api.start({ game, opening_rule, seats }), { ...settings });
}

export class Match {
  /** Engines and clocks run only while this is true. */
  isActive = false;
  /** The moves that a hint has recommended in this position. @type {string[]} */
  hint = [];
  /** The reason why the engine to move has stopped. Unlike a pause, it does not survive a reload. */
  failure = "";
  /** The engine's turn or the hint that is under way. @type {AbortController | undefined} */
  #task;
  onChange = () => {};

  /** @param {Session} session @param {Roster} roster @param {Thinking} thinking */
  constructor(session, roster, thinking) {
    this.session = session;
    this.roster = roster;
    this.thinking = thinking;
    addEventListener("pagehide", () => this.session.noteClock());
    document.addEventListener("visibilitychange", () => this.#setClock());
    onClaim((id) => {
      if (id !== this.session.entry.id) return;
      this.session.isElsewhere = true;
      void this.proceed();
    });
  }

  /** @param {Thinking} thinking */
  static async restore(thinking) {
    await migrateFirstRelease("match");
    const session =
      (await Session.latest("play")) ?? (await api.withRetries(() => newSession(defaults)));
    return new Match(
      session,
      await api.withRetries(() => api.roster(session.view.position.game)),
      thinking,
    );
  }

  get view() {
    return this.session.view;
  }

  /** @returns {Settings} */
  get settings() {
    return { ...defaults, ...this.session.entry.extra, game: this.view.position.game };
  }

  /** The colour of the seat whose turn it is, unless the game is over. */
  get mover() {
    const { to_act, black_seat } = this.view;
    return to_act === null ? null : colors[to_act ^ black_seat];
  }

  get isPersonsTurn() {
    const { to_act, state } = this.view;
    return to_act !== null && state.seats[to_act].person;
  }

  get hasPerson() {
    return this.view.state.seats.some(({ person }) => person);
  }

  get isThinking() {
    return this.#task !== undefined && !this.isPersonsTurn;
  }

  /** This is true while this tab's engines and clocks may run. */
  get isRunning() {
    return this.isActive && !this.session.isElsewhere && this.failure === "";
  }

  /** An engine keeps playing in a hidden tab, but a person's clock stops there. */
  #setClock() {
    this.session.letTimePass(this.isRunning && !(document.hidden && this.isPersonsTurn));
    this.session.noteClock();
  }

  #interrupt() {
    this.#task?.abort();
    this.#task = undefined;
    if (this.thinking.title === "Hint") this.thinking.clear();
    this.thinking.cancel();
    this.hint = [];
  }

  /**
   * Returns a turn's points or opening choices, or undefined if the search is interrupted.
   * @type {(title: string, seat: Seat, ms: number) => Promise<string[] | undefined>}
   */
  #wordsOf(title, seat, ms) {
    const { position, opening, allowance } = this.view;
    if (!opening) return this.thinking.turn(title, position, seat, ms);
    const most = stepLimit(seat, allowance !== undefined);
    return this.thinking.step(position.game, opening, seat, Math.min(ms, most));
  }

  /**
   * Continues the game after any change, and has the engine move if it is its turn.
   * @param {boolean} [once] Whether to play one turn even in a pause.
   * @returns {Promise<void>}
   */
  async proceed(once = false) {
    this.#interrupt();
    this.failure = "";
    const { view, mover, settings, session } = this;
    this.#setClock();
    const thinks = this.isRunning && (once || !view.state.paused) && !this.isPersonsTurn;
    if (!thinks || !mover || view.to_act === null) return this.onChange();
    const { signal } = (this.#task = new AbortController());
    this.onChange();
    const seat = settings.seats[view.to_act];
    const ms = Math.min(view.allowance ?? settings.milliseconds, mostMilliseconds);
    try {
      // Even the quickest engine takes long enough for its opponent's stone to be seen.
      const seen = new Promise((resolve) => setTimeout(resolve, Math.min(ms, 300)));
      const words = await this.#wordsOf(`${capital(mover)}: ${seatName(seat)}`, seat, ms);
      // A hidden tab's timers are slow, and the engine's clock is running.
      if (!document.hidden) await seen;
      if (signal.aborted) return;
      if (!words) throw new Error("The engine gave no move.");
      await session.actAutomatically(() => !signal.aborted && { action: "engine", words });
    } catch (error) {
      if (signal.aborted) return;
      this.#interrupt();
      this.failure = /** @type {Error} */ (error).message;
      this.#setClock();
      return this.onChange();
    }
    if (!signal.aborted) await this.proceed();
  }

  /** Takes the game over before a person's action, in case this tab has had no focus event. */
  async #claim() {
    if (this.session.isElsewhere && (await this.session.takeOver(true))) this.#setClock();
  }

  /** Charges the running clock, which may end the game. */
  async charge() {
    this.#interrupt();
    await this.session
      .actAutomatically(() => ({ action: "show" }))
      .finally(() => void this.proceed());
  }

  /** Cancels any search, applies the action, and continues the game. @param {Action | ((view: SessionView) => Action | false | undefined)} action */
  async act(action) {
    this.#interrupt();
    try {
      await this.#claim();
      await this.session.act(action);
    } finally {
      void this.proceed();
    }
  }

  /** Moves back or forward, and clears the search results of the previous position. @param {Action} action */
  go(action) {
    this.thinking.clear();
    return this.act(action);
  }

  /** Plays a person's point or choice, without interrupting an engine. @param {(view: SessionView) => string | undefined} choose */
  async say(choose) {
    const { session } = this;
    const wasElsewhere = session.isElsewhere;
    let before;
    try {
      await this.#claim();
      await session.act((view) => {
        const words = this.isPersonsTurn && choose(view);
        if (words) before = view.state.node;
        return Boolean(words) && { action: "say", words: `${words}` };
      });
    } finally {
      const { state, finished } = session.view;
      if (wasElsewhere || (before !== undefined && (before !== state.node || finished)))
        void this.proceed();
    }
  }

  async askForHint() {
    this.#interrupt();
    const { signal } = (this.#task = new AbortController());
    const words = await this.#wordsOf("Hint", { player: "full" }, hintMilliseconds);
    if (signal.aborted) return;
    this.#task = undefined;
    this.hint = words ?? [];
    this.onChange();
  }

  /** @type {(index: number, seat: Seat) => Promise<unknown>} */
  #setSeat(index, seat) {
    const { name, person } = seatStateOf(seat);
    void this.session.remember({ seats: this.settings.seats.with(index, seat) });
    return this.session.act({ action: "seat", seat: index, text: name, person });
  }

  /** @type {(index: number, seat: Seat) => Promise<void>} */
  async seat(index, seat) {
    this.#interrupt();
    await this.#claim();
    await this.#setSeat(index, seat).finally(() => void this.proceed());
  }

  /** @param {number} milliseconds */
  async setEngineTime(milliseconds) {
    await this.#claim();
    void this.session.remember({ milliseconds });
    await this.proceed();
  }

  /** Replaces any player whose run or checkpoint no longer exists. */
  async checkSeats() {
    this.roster = await api.roster(this.view.position.game);
    for (const [index, seat] of this.settings.seats.entries()) {
      const available = availableSeat(seat, this.roster);
      if (available !== seat) await this.#setSeat(index, available);
    }
  }

  /** Switches to another game, which `proceed` then starts. @param {Session} session */
  async change(session) {
    const before = this.session;
    await session.takeOver();
    this.#interrupt();
    before.letTimePass(false);
    await before.actAutomatically(() => ({ action: "show" })).catch(console.warn);
    await session.keep(before);
    this.#interrupt();
    this.thinking.clear();
    this.session = session;
    await this.checkSeats();
  }

  /** @param {Partial<Terms>} terms */
  async setUp(terms) {
    await this.change(await newSession({ ...this.settings, ...terms }));
  }
}
