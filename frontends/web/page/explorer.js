// The opening explorer: shows what a file's games played in the current position, and lists them.
import * as api from "./api.js";
import { stonesOf } from "./board_layers.js";
import { repeating } from "./clicks.js";
import { box, button, checkbox, fill, html, option, span, table, tableRow } from "./dom.js";
import * as savedGames from "./saved_games.js";
import { percent, titleOf } from "./words.js";
/** @import {Source} from "./saved_games.js" */
/** @import {Continuation, OpenFile, Position, SessionView} from "./types.js" */

const figure = new Intl.NumberFormat("en").format;

/** @param {Continuation} next */
function resultBar({ black, draw, white }) {
  const bar = box("results");
  bar.title = `Black won ${black}, White ${white}, and ${draw} were drawn`;
  for (const [name, count] of Object.entries({ black, draw, white })) {
    const share = count / (black + draw + white);
    const part = span(name, share >= 0.15 && percent(share));
    part.style.flexGrow = `${count}`;
    bar.append(part);
  }
  return bar;
}

export class Explorer {
  #title = html("h2", { className: "name" });
  #summary = html("p", { className: "faint" });
  #rows = html("tbody");
  #moves = box("scroll explored", table(["Move", "Games", "Black, draw, White"], this.#rows));
  #search = html("input", {
    type: "search",
    ariaLabel: "Player or event",
    placeholder: "Player or event",
  });
  #games = html("select", { ariaLabel: "Games in the file" });
  #onlyHere = false;
  /** The number of moves in the position for which the games were listed. @type {number | undefined} */
  #listedAfter;
  /** @type {Source | undefined} */
  #source;
  /** The engine's handle for the file. @type {Promise<OpenFile> | undefined} */
  #file;
  /** @type {Position | undefined} */
  #position;
  #asked = "";
  /** The number of the file's game that is on the board, counted from 1. */
  current = 0;
  #play;

  /**
   * @param {(point: string) => unknown} play
   * @param {(number: number, after?: number) => unknown} open `after` counts the moves that lead to the position, if the game was listed for it.
   */
  constructor(play, open) {
    this.#play = play;
    this.#search.oninput = () => this.show(this.#position);
    this.#games.onchange = () =>
      this.#games.value && open(Number(this.#games.value), this.#listedAfter);
    const here = checkbox("With this position", false, (checked) => {
      this.#onlyHere = checked;
      return this.show(this.#position);
    });
    const close = button("Close", () => this.use(undefined), {
      className: "quiet",
      ariaLabel: "Close the file",
    });
    this.element = box(
      "card first",
      box("row spread", this.#title, close),
      this.#summary,
      this.#moves,
      box("row options", this.#search, here),
      this.#games,
    );
    this.element.hidden = true;
  }

  async restore() {
    this.#source = await savedGames.openFile();
  }

  /** @type {(source: Source | undefined, file?: OpenFile) => Promise<void>} */
  async use(source, file) {
    this.#source = source;
    this.#file = file && Promise.resolve(file);
    this.#asked = this.#search.value = "";
    this.element.hidden = !source;
    await savedGames.keepFile(source);
  }

  /** Applies these rules to the file's games that state none and are legal under them. @param {string} game */
  async assume(game) {
    if (!this.#source) return;
    this.#source = { ...this.#source, assume: game };
    await savedGames.keepFile(this.#source);
  }

  /** @param {Source} source */
  async #send(source) {
    if (source.version || !source.game) return api.open(source);
    // An unversioned `game` applies to games that state no rules, unless the file needs it to be
    // read.
    const plain = await api.open({ ...source, game: "" }).catch(() => undefined);
    if (!plain) return api.open(source);
    const first = await api.start({ file: plain.file, assume: source.game });
    const overridden = first.facts.rules_assumed && (await api.open(source).catch(() => undefined));
    if (overridden) return overridden;
    Object.assign(source, { game: "", assume: source.assume ?? source.game });
    return plain;
  }

  get source() {
    return this.#source;
  }

  /**
   * Sends the file again if the engine no longer has it.
   * @template Answer
   * @param {(file: OpenFile) => Promise<Answer | undefined>} request
   */
  async #withFile(request) {
    for (let tries = 0; tries < 2 && this.#source; ++tries) {
      const opening = (this.#file ??= this.#send(this.#source));
      let answer;
      try {
        answer = await request(await opening);
      } finally {
        if (!answer && this.#file === opening) this.#file = undefined;
      }
      if (answer) return answer;
    }
    throw new Error("The file is no longer open.");
  }

  /** @type {(number: number) => Promise<SessionView>} */
  game(number) {
    return this.#withFile(({ file }) =>
      api.session({ file, number, assume: this.#source?.assume }),
    );
  }

  /** @param {Position | undefined} position */
  async show(position) {
    this.#position = position;
    const source = this.#source;
    this.element.hidden = !source || !position;
    if (!source || !position) return;
    const query = { ...api.lineOf(position), search: this.#search.value, here: this.#onlyHere };
    const asked = JSON.stringify([query, this.current, source.assume]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    fill(this.#title, source.name || "Pasted games");
    let count = 0;
    const answer = await this.#withFile((open) => {
      count = open.count;
      return api.explore({ ...query, file: open.file, assume: source.assume });
    });
    if (asked !== this.#asked) return;
    const played = position.stones ? position.moves.length : stonesOf(position).size;
    this.#listedAfter = query.here ? played : undefined;
    fill(
      this.#summary,
      `${figure(answer.reached)} of its ${figure(count)} games reach this position under these rules, turned any way.`,
    );
    this.#moves.hidden = answer.moves.length === 0;
    const rows = answer.moves.map((next) =>
      tableRow([
        button(next.move, () => this.#play(next.move), { className: `quiet ${repeating}` }),
        figure(next.games),
        resultBar(next),
      ]),
    );
    fill(this.#rows, ...rows);
    const more = answer.found > answer.games.length ? `the first ${answer.games.length} of ` : "";
    fill(
      this.#games,
      option("", `Open one of ${more}${figure(answer.found)} games…`),
      ...answer.games.map((game) => option(game.number, `${game.number}. ${titleOf(game)}`)),
    );
    this.#games.value = answer.games.some(({ number }) => number === this.current)
      ? `${this.current}`
      : "";
  }
}
