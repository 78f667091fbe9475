// The client side of a session. The engine has the rules and the tree. This class sends it actions,
// and saves each result in the browser before it is shown.
import * as api from "./api.js";
import { notify } from "./dom.js";
import { notedTurn, noteTurn } from "./running_turn.js";
import * as savedGames from "./saved_games.js";
import { recallInTab, rememberInTab } from "./store.js";
import { gameName, ruleNames, titleOf } from "./words.js";
/** @import {Entry, Kind} from "./saved_games.js" */
/** @import {Action, SessionView} from "./types.js" */

export class Session {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** This is true if the engine may have lost the session, or be an action ahead. */
  #isOutOfSync = false;
  /** A page's first, empty session is not saved until it changes. */
  #isKept = false;
  /** The milliseconds not yet reported to the engine, and the time since when more have passed. */
  #unreported = 0;
  /** @type {number | undefined} */
  #since;
  /** This is true if another tab may be running the game. Engines and clocks then stop here. */
  isElsewhere = false;

  /** @param {SessionView} view @param {Entry} entry */
  constructor(view, entry) {
    this.view = view;
    this.sgf = view.sgf ?? "";
    this.entry = entry;
  }

  /** Makes a session that is not saved until `keep` is called. @type {(kind: Kind, view: SessionView, extra?: Entry["extra"], isCopy?: boolean) => Session} */
  static from(kind, view, extra = {}, isCopy = false) {
    const entry = { id: savedGames.newId(), kind, revision: 0, changed: 0, title: "" };
    return new Session(view, { ...entry, state: view.state, isCopy, drafts: [], extra });
  }

  /** @param {string} id */
  static async restore(id) {
    const [entry, sgf] = await savedGames.load(id);
    if (!entry) throw new Error("It has been deleted.");
    const session = new Session(await api.withRetries(() => api.reopen(sgf, entry.state)), entry);
    const left = recallInTab(entry.kind, { id: "", drafts: entry.drafts });
    if (left.id === id) entry.drafts = left.drafts;
    session.isElsewhere = entry.kind === "play";
    session.#isKept = true;
    return session;
  }

  /** Restores this tab's session, or else the newest. One that cannot be opened stays saved. @param {Kind} kind */
  static async latest(kind) {
    const all = await savedGames.entries(kind);
    const entry = all.find(({ id }) => id === recallInTab(kind, { id: "" }).id) ?? all.at(0);
    if (!entry) return undefined;
    return Session.restore(entry.id).catch((error) =>
      notify(`Your last game is still under Games…, but cannot be opened now: ${error.message}`),
    );
  }

  get elapsed() {
    return this.#unreported + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  /** @param {boolean} passes */
  letTimePass(passes) {
    this.#unreported = this.elapsed;
    this.#since = passes ? performance.now() : undefined;
  }

  get isEmpty() {
    const { line, position, marks } = this.view;
    return line.length === 1 && !position.setup && !this.comment && marks.length === 0;
  }

  /** Lets a reload of this tab find the session, with all typed comments. */
  #noteInTab() {
    const { kind, id, drafts } = this.entry;
    if (this.#isKept) rememberInTab(kind, { id, drafts });
  }

  noteClock() {
    if (this.#isKept && !this.isElsewhere) noteTurn(this.entry.id, this.view, this.elapsed);
  }

  /**
   * Takes the game over from any other tab. Returns whether another tab may have had it.
   * @param {boolean} [onlySameMoves] It stays as it is if the other has changed the record.
   */
  takeOver(onlySameMoves = false) {
    return this.#enqueue(async () => {
      if (!this.#isKept) return false;
      const { id, revision, drafts } = this.entry;
      const claimed = await savedGames.claim(id, onlySameMoves ? revision : undefined);
      const { entry, sgf = "", wasOurs, isRefused } = claimed;
      if (isRefused || (!this.isElsewhere && (wasOurs || !entry))) return false;
      this.isElsewhere = true;
      if (entry) {
        const isSame =
          sgf === this.sgf && JSON.stringify(entry.state) === JSON.stringify(this.view.state);
        if (!isSame) this.view = await api.reopen(sgf, entry.state);
        this.sgf = sgf;
        this.entry = { ...entry, drafts };
        this.#unreported = notedTurn(id, this.view);
        this.#since = undefined;
      }
      this.isElsewhere = false;
      this.#noteInTab();
      return true;
    });
  }

  async #save(isChanged = false, mayFork = true) {
    const { entry, view } = this;
    this.#isKept ||= isChanged;
    if (!this.#isKept) return;
    entry.state = view.state;
    const game = [gameName(view.position), ruleNames[`${entry.extra.opening_rule}`]];
    entry.title = `${game.filter(Boolean).join(", ")}. ${titleOf(view.facts)}`;
    if (!this.isElsewhere || (isChanged && mayFork)) {
      const { id } = entry;
      const isSaved = await savedGames.save(entry, this.sgf, isChanged, mayFork);
      if (entry.kind === "play" && isSaved === false) this.isElsewhere = true;
      if (entry.id !== id) this.isElsewhere = false;
    }
    this.#noteInTab();
    this.noteClock();
  }

  /** Queues a change, so that quick clicks each see the previous one's result. @type {<Result>(change: () => Promise<Result>) => Promise<Result>} */
  #enqueue(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Saves this as the newest session, and deletes `before` if it is empty or a copy. @param {Session} [before] */
  async keep(before) {
    await this.#enqueue(() => this.#save(this.entry.revision === 0));
    if (!before || before.entry.id === this.entry.id) return;
    await before.act(() => false).catch(console.warn);
    if (before.isEmpty || before.entry.isCopy)
      await before.#enqueue(() => savedGames.remove(before.entry));
  }

  /** @param {Entry["extra"]} extra */
  remember(extra) {
    Object.assign(this.entry.extra, extra);
    return this.#enqueue(() => this.#save());
  }

  /** Returns whether another tab has changed this study. */
  async isBehind() {
    const all = await savedGames.entries(this.entry.kind);
    return all.some(({ id, revision }) => id === this.entry.id && revision > this.entry.revision);
  }

  /** @param {object} request */
  async #send(request) {
    const ask = () => api.session({ ...request, session: this.view.session });
    const wasOutOfSync = this.#isOutOfSync;
    this.#isOutOfSync = true;
    let answer = wasOutOfSync ? undefined : await ask();
    if (!answer) {
      this.view.session = (await api.reopen(this.sgf, this.view.state)).session;
      answer = await ask();
    }
    if (!answer) throw new Error("The engine has too many games open.");
    this.#isOutOfSync = false;
    return answer;
  }

  /** Throws an Error if the action is refused. @param {Action} action */
  async #apply(action, isAutomatic = false) {
    const { elapsed } = this;
    const view = await this.#send({ ...action, elapsed: Math.max(elapsed, 0) });
    const isChanged = view.sgf !== undefined && view.sgf !== this.sgf;
    if (isChanged) this.entry.isCopy = false;
    this.#unreported -= elapsed;
    this.sgf = view.sgf ?? this.sgf;
    this.view = view;
    this.entry.drafts = this.entry.drafts.filter(
      ([node, text]) => action.action !== "comment" || node !== action.node || text !== action.text,
    );
    await this.#save(isChanged, !isAutomatic);
    if (view.refusal) throw new Error(`${view.refusal}.`);
  }

  /** Comments are sent before any action, since that could renumber the nodes. */
  async #sendDrafts() {
    try {
      for (const [node, text] of this.entry.drafts)
        await this.#apply({ action: "comment", node, text });
    } catch (error) {
      this.entry.isCopy = false;
      await this.#save(true);
      throw error;
    }
  }

  /** @param {Action | ((view: SessionView) => Action | false | undefined)} wanted It may be made from what is on show when its turn comes. */
  act(wanted) {
    return this.#enqueue(async () => {
      await this.#sendDrafts();
      const action = typeof wanted === "function" ? wanted(this.view) : wanted;
      if (action) await this.#apply(action);
    });
  }

  /** Applies an engine's or a clock's action, which never makes a second copy of a game. @param {() => Action | false} wanted */
  actAutomatically(wanted) {
    return this.#enqueue(async () => {
      const action = !this.isElsewhere && wanted();
      if (action) await this.#apply(action, true);
    });
  }

  /** The current node's comment. */
  get comment() {
    const { state, comment } = this.view;
    return this.entry.drafts.find(([node]) => node === state.node)?.[1] ?? comment;
  }

  /** Sets the comment. It is stored at once, and later typing is sent with it. @param {string} text */
  write(text) {
    const { node } = this.view.state;
    this.entry.drafts = [...this.entry.drafts.filter(([other]) => other !== node), [node, text]];
    this.#noteInTab();
    return this.act(() => false);
  }

  /** Finds this main line's nodes in a `study` that was just opened, and whether it has all the rest. @type {(study: Session) => Promise<{main_line: number[], is_whole: boolean}>} */
  findIn(study) {
    const request = { find_in: study.view.session };
    return /** @type {Promise<any>} */ (this.#enqueue(() => this.#send(request)));
  }

  /** @type {(extension: string) => Promise<{bytes: string, warning: string}>} */
  exported(extension) {
    return /** @type {Promise<any>} */ (this.#enqueue(() => this.#send({ export: extension })));
  }
}
