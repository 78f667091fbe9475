// The page's end of a session. The engine knows the rules and the tree; this sends it actions, and
// puts each result on the shelf before it is shown.
import * as api from "./api.js";
import { notify } from "./dom.js";
import { notedTurn, noteTurn } from "./running_turn.js";
import * as shelf from "./saved_games.js";
import { recallInTab, rememberInTab } from "./store.js";
import { gameName, ruleNames, titleOf } from "./words.js";
/** @import {Entry, Kind} from "./saved_games.js" */
/** @import {Action, SessionView} from "./types.js" */

export class Session {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Whether the engine may have lost it, or be a step ahead. */
  #isAdrift = false;
  /** A page's first, empty session is not kept until it changes. */
  #isKept = false;
  /** Milliseconds that the engine has not been told of, and since when more are passing. */
  #banked = 0;
  /** @type {number | undefined} */
  #since;
  /** Of a game: whether another tab may be going on with it. Then nothing happens here unasked. */
  isElsewhere = false;

  /** @param {SessionView} view @param {Entry} entry */
  constructor(view, entry) {
    this.view = view;
    this.sgf = view.sgf ?? "";
    this.entry = entry;
  }

  /** `keep` puts it on the shelf. @type {(kind: Kind, view: SessionView, extra?: Entry["extra"], isCopy?: boolean) => Session} */
  static from(kind, view, extra = {}, isCopy = false) {
    const entry = { id: shelf.newId(), kind, revision: 0, changed: 0, title: "" };
    return new Session(view, { ...entry, state: view.state, isCopy, drafts: [], extra });
  }

  /** @param {string} id */
  static async restore(id) {
    const [entry, sgf] = await shelf.load(id);
    if (!entry) throw new Error("It has been deleted.");
    const session = new Session(await api.patiently(() => api.reopen(sgf, entry.state)), entry);
    const left = recallInTab(entry.kind, { id: "", drafts: entry.drafts });
    if (left.id === id) entry.drafts = left.drafts;
    session.isElsewhere = entry.kind === "play";
    session.#isKept = true;
    return session;
  }

  /** This tab's, or else the newest. One that cannot be opened stays on the shelf. @param {Kind} kind */
  static async latest(kind) {
    const all = await shelf.entries(kind);
    const entry = all.find(({ id }) => id === recallInTab(kind, { id: "" }).id) ?? all.at(0);
    if (!entry) return undefined;
    return Session.restore(entry.id).catch((error) =>
      notify(`Your last game is still under Games…, but cannot be opened now: ${error.message}`),
    );
  }

  get elapsed() {
    return this.#banked + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  /** @param {boolean} passes */
  letTimePass(passes) {
    this.#banked = this.elapsed;
    this.#since = passes ? performance.now() : undefined;
  }

  get isEmpty() {
    const { line, position, marks } = this.view;
    return line.length === 1 && !position.setup && !this.comment && marks.length === 0;
  }

  /** So that a reload of this tab finds it, with all that was typed. */
  #noteInTab() {
    const { kind, id, drafts } = this.entry;
    if (this.#isKept) rememberInTab(kind, { id, drafts });
  }

  noteClock() {
    if (this.#isKept && !this.isElsewhere) noteTurn(this.entry.id, this.view, this.elapsed);
  }

  /**
   * Has this tab go on with a game, from where any other has left it. Gives whether it had to.
   * @param {boolean} [onlySameMoves] It stays as it is if the other has changed the record.
   */
  takeOver(onlySameMoves = false) {
    return this.#inTurn(async () => {
      if (!this.#isKept) return false;
      const { id, revision, drafts } = this.entry;
      const claimed = await shelf.claim(id, onlySameMoves ? revision : undefined);
      const { entry, sgf = "", wasOurs, isRefused } = claimed;
      if (isRefused || (!this.isElsewhere && (wasOurs || !entry))) return false;
      this.isElsewhere = true;
      if (entry) {
        const isSame =
          sgf === this.sgf && JSON.stringify(entry.state) === JSON.stringify(this.view.state);
        if (!isSame) this.view = await api.reopen(sgf, entry.state);
        this.sgf = sgf;
        this.entry = { ...entry, drafts };
        this.#banked = notedTurn(id, this.view);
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
      const isSaved = await shelf.save(entry, this.sgf, isChanged, mayFork);
      if (entry.kind === "play" && isSaved === false) this.isElsewhere = true;
      if (entry.id !== id) this.isElsewhere = false;
    }
    this.#noteInTab();
    this.noteClock();
  }

  /** Changes wait their turn, so that quick clicks each see the last one's result. @type {<Result>(change: () => Promise<Result>) => Promise<Result>} */
  #inTurn(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Makes it the newest on the shelf, in place of `before`, which stays unless nobody could miss it. @param {Session} [before] */
  async keep(before) {
    await this.#inTurn(() => this.#save(this.entry.revision === 0));
    if (!before || before.entry.id === this.entry.id) return;
    await before.act(() => false).catch(console.warn);
    if (before.isEmpty || before.entry.isCopy)
      await before.#inTurn(() => shelf.remove(before.entry));
  }

  /** @param {Entry["extra"]} extra */
  remember(extra) {
    Object.assign(this.entry.extra, extra);
    return this.#inTurn(() => this.#save());
  }

  /** Of a study: whether another tab has gone on with it. */
  async isBehind() {
    const all = await shelf.entries(this.entry.kind);
    return all.some(({ id, revision }) => id === this.entry.id && revision > this.entry.revision);
  }

  /** @param {object} request */
  async #send(request) {
    const ask = () => api.session({ ...request, session: this.view.session });
    const wasAdrift = this.#isAdrift;
    this.#isAdrift = true;
    let answer = wasAdrift ? undefined : await ask();
    if (!answer) {
      this.view.session = (await api.reopen(this.sgf, this.view.state)).session;
      answer = await ask();
    }
    if (!answer) throw new Error("The engine has too many games open.");
    this.#isAdrift = false;
    return answer;
  }

  /** A refusal is an Error. @param {Action} action */
  async #apply(action, isUnasked = false) {
    const { elapsed } = this;
    const view = await this.#send({ ...action, elapsed: Math.max(elapsed, 0) });
    const isChanged = view.sgf !== undefined && view.sgf !== this.sgf;
    if (isChanged) this.entry.isCopy = false;
    this.#banked -= elapsed;
    this.sgf = view.sgf ?? this.sgf;
    this.view = view;
    this.entry.drafts = this.entry.drafts.filter(
      ([node, text]) => action.action !== "comment" || node !== action.node || text !== action.text,
    );
    await this.#save(isChanged, !isUnasked);
    if (view.refusal) throw new Error(`${view.refusal}.`);
  }

  /** They go before any action, which could change the nodes' numbers. */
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
    return this.#inTurn(async () => {
      await this.#sendDrafts();
      const action = typeof wanted === "function" ? wanted(this.view) : wanted;
      if (action) await this.#apply(action);
    });
  }

  /** For what an engine or a clock does, which never makes a second copy of a game. @param {() => Action | false} wanted */
  actUnasked(wanted) {
    return this.#inTurn(async () => {
      const action = !this.isElsewhere && wanted();
      if (action) await this.#apply(action, true);
    });
  }

  /** Of the node on show. */
  get comment() {
    const { state, comment } = this.view;
    return this.entry.drafts.find(([node]) => node === state.node)?.[1] ?? comment;
  }

  /** Sets that comment. It is kept at once, and whatever is typed meanwhile is sent with it. @param {string} text */
  write(text) {
    const { node } = this.view.state;
    this.entry.drafts = [...this.entry.drafts.filter(([other]) => other !== node), [node, text]];
    this.#noteInTab();
    return this.act(() => false);
  }

  /** The nodes that a `study`, just opened, has for this main line; and whether it has all the rest. @type {(study: Session) => Promise<{main_line: number[], is_whole: boolean}>} */
  findIn(study) {
    const request = { find_in: study.view.session };
    return /** @type {Promise<any>} */ (this.#inTurn(() => this.#send(request)));
  }

  /** @type {(extension: string) => Promise<{bytes: string, warning: string}>} */
  exported(extension) {
    return /** @type {Promise<any>} */ (this.#inTurn(() => this.#send({ export: extension })));
  }
}
