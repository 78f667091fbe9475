// A game between any mix of people and engines. It is saved after every change.
import * as api from "./api.js";
import { Clocks } from "./clocks.js";
import { firstGame, firstOpponent } from "./games.js";
import { availableSeat } from "./player_picker.js";
import { remember } from "./store.js";
import { Timeline } from "./timeline.js";
import { capital, opposite, seatName } from "./words.js";
/** @import {Thinking} from "./thinking.js" */
/** @import {Color, GameRecord, Line, Roster, Seat} from "./types.js" */

const hintMilliseconds = 1500;
const hurriedMilliseconds = 100;

const defaults = {
  line: /** @type {Line} */ ({ game: firstGame, moves: [] }),
  cursor: 0,
  seats: /** @type {Record<Color, Seat>} */ ({
    black: { player: "human" },
    white: firstOpponent ?? { player: "full" },
  }),
  seconds: { black: 0, white: 0 },
  milliseconds: 1000,
  resigned: /** @type {Color | null} */ (null),
  paused: false,
};

export class Match {
  clocks = new Clocks();
  /** Engines and clocks run only while this is true. */
  isActive = false;
  /** The turn that a hint has recommended here. @type {string[]} */
  hint = [];
  onChange = () => {};

  /**
   * @param {typeof defaults} saved
   * @param {Timeline} timeline
   * @param {Roster} roster
   * @param {Thinking} thinking
   */
  constructor(saved, timeline, roster, thinking) {
    this.timeline = timeline;
    this.roster = roster;
    this.thinking = thinking;
    this.seats = saved.seats;
    this.milliseconds = saved.milliseconds;
    this.resigned = saved.resigned;
    this.paused = saved.paused;
    this.clocks.seconds = saved.seconds;
    this.#checkSeats();
    addEventListener("pagehide", () => this.#save());
  }

  /** @param {Thinking} thinking */
  static async restore(thinking) {
    const [saved, timeline] = await Timeline.restore("match", defaults);
    return new Match(saved, timeline, await api.roster(saved.line.game), thinking);
  }

  /** The side to move, unless the game is over. */
  get mover() {
    return this.resigned ? null : this.timeline.position.to_move;
  }

  /** @param {Color | null} color */
  isPerson(color) {
    return color !== null && this.seats[color].player === "human";
  }

  get hasPerson() {
    return this.isPerson("black") || this.isPerson("white");
  }

  /** @returns {GameRecord} */
  get record() {
    const { end } = this.timeline;
    return {
      ...api.lineOf(end),
      black: seatName(this.seats.black),
      white: seatName(this.seats.white),
      result: this.resigned ? opposite(this.resigned) : end.result,
    };
  }

  #checkSeats() {
    const { black, white } = this.seats;
    this.seats = {
      black: availableSeat(black, this.roster),
      white: availableSeat(white, this.roster),
    };
  }

  #save() {
    const { timeline, seats, milliseconds, resigned, paused, clocks } = this;
    const line = api.lineOf(timeline.end);
    remember("match", {
      line,
      cursor: timeline.cursor,
      seats,
      milliseconds,
      resigned,
      paused,
      seconds: clocks.seconds,
    });
  }

  /**
   * Goes on from whatever has changed.
   * @param {boolean} [once] Plays a turn even in a pause.
   * @param {number} [milliseconds] For the next search.
   * @returns {Promise<void>}
   */
  async proceed(once = false, milliseconds = this.milliseconds) {
    const { mover, timeline } = this;
    const runs = this.isActive && (once || !this.paused);
    this.thinking.cancel();
    this.hint = [];
    this.clocks.run(runs && timeline.end.moves.length > 0 ? mover : null);
    this.#save();
    this.onChange();
    if (!runs || !mover || this.isPerson(mover)) return;
    const { position } = timeline;
    const seat = this.seats[mover];
    try {
      // Even the quickest engine takes long enough for its opponent's stone to be seen.
      const pause = new Promise((resolve) => setTimeout(resolve, Math.min(this.milliseconds, 300)));
      const epoch = (this.#epoch = {});
      const thought = await this.thinking.run(
        `${capital(mover)}: ${seatName(seat)}`,
        position,
        seat,
        milliseconds,
      );
      if (!thought) return;
      await pause;
      if (epoch !== this.#epoch) return;
      await timeline.play(thought.best, (now) => now === position);
      // A search that was stopped has only the first stone of two.
      if (!thought.done && this.mover === mover)
        return await this.proceed(once, hurriedMilliseconds);
    } catch (error) {
      await this.setPaused(true);
      throw error;
    }
    await this.proceed();
  }

  /** Stands for the engine's turn that is under way. */
  #epoch = {};

  /** Drops that turn before anything is changed. */
  #interrupt() {
    this.#epoch = {};
    this.thinking.cancel();
  }

  /** @param {boolean} isActive */
  async setActive(isActive) {
    this.isActive = isActive;
    this.#interrupt();
    if (isActive) this.roster = await api.roster(this.timeline.end.game);
    this.#checkSeats();
  }

  /** @param {string} point */
  async place(point) {
    const before = this.timeline.position;
    await this.timeline.place([point], ({ to_move }) => !this.resigned && this.isPerson(to_move));
    if (this.timeline.position === before) return;
    this.paused = false;
    await this.proceed();
  }

  /** @param {(cursor: number) => number} choose */
  async go(choose) {
    this.#interrupt();
    await this.timeline.go(choose);
    this.thinking.clear();
    await this.#proceedWithCare();
  }

  /** Keeps a pause between engines, and lets no engine wipe out later moves. */
  #proceedWithCare() {
    const { cursor, end } = this.timeline;
    const wouldWipe =
      cursor < end.moves.length && this.mover !== null && !this.isPerson(this.mover);
    return this.setPaused(wouldWipe || (this.paused && !this.hasPerson));
  }

  /** Whether undo and redo stop before move `index`: a person's, if there is a person. @param {number} index */
  #stopsAt(index) {
    return !this.hasPerson || this.isPerson(this.timeline.end.colors[index]);
  }

  get canUndo() {
    return (
      this.resigned !== null ||
      this.timeline.position.moves.some((_, index) => this.#stopsAt(index))
    );
  }

  undo() {
    if (this.resigned) {
      this.resigned = null;
      return this.#proceedWithCare();
    }
    const { moves } = this.timeline.end;
    return this.go((cursor) =>
      moves.findLastIndex((_, index) => index < cursor && this.#stopsAt(index)),
    );
  }

  redo() {
    const { moves } = this.timeline.end;
    return this.go((cursor) => {
      const next = moves.findIndex((_, index) => index > cursor && this.#stopsAt(index));
      return next < 0 ? moves.length : next;
    });
  }

  async askForHint() {
    const thought = await this.thinking.run(
      "Hint",
      this.timeline.position,
      { player: "full" },
      hintMilliseconds,
    );
    if (thought) this.hint = thought.best;
    this.onChange();
  }

  /** The side to move if a person has it, or else the person's. */
  resign() {
    const { mover, timeline } = this;
    if (!mover) return undefined;
    this.#interrupt();
    this.resigned = this.isPerson(mover) ? mover : opposite(mover);
    timeline.end = timeline.position;
    return this.proceed();
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#interrupt();
    this.paused = paused;
    return this.proceed();
  }

  /** @type {(color: Color, seat: Seat) => Promise<void>} */
  seat(color, seat) {
    this.seats[color] = seat;
    return this.#proceedWithCare();
  }

  /** Sets up a game; `proceed` begins it. @type {(game: string, seats?: Record<Color, Seat>) => Promise<void>} */
  async setUp(game, seats = this.seats) {
    const [timeline, roster] = await Promise.all([
      Timeline.open({ game, moves: [] }),
      api.roster(game),
    ]);
    this.#interrupt();
    this.thinking.clear();
    this.clocks.run(null);
    this.clocks.seconds = { black: 0, white: 0 };
    Object.assign(this, { timeline, roster, seats, resigned: null, paused: false });
    this.#checkSeats();
  }
}
