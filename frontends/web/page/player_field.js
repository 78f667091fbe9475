// A field for a player with options. Only text that the engine accepts is passed on, and a form
// around the field waits for that.
import * as api from "./api.js";
import { fill, html } from "./dom.js";
import { capital } from "./words.js";

export class PlayerField {
  problem = html("p", { className: "bad name", role: "alert", hidden: true });
  #game = "";
  /** @type {string[]} */
  #words = [];
  /** The last text that was accepted. */
  #player = "";
  /** Whether the text is accepted. It is unset once that changes. @type {Promise<boolean> | undefined} */
  #verdict;
  /** The verdict for which the form waits. @type {Promise<boolean> | undefined} */
  #awaited;
  #onChange;

  /** @param {string} name @param {(player: string) => unknown} onChange */
  constructor(name, onChange) {
    this.#onChange = onChange;
    const input = html("input", { ariaLabel: name, spellcheck: false, autocapitalize: "off" });
    this.input = input;
    input.oninput = () => this.#doubt();
    input.onchange = () => this.#check();
    input.oninvalid = async (event) => {
      event.preventDefault();
      const verdict = this.#check();
      if (verdict === this.#awaited) return;
      this.#awaited = verdict;
      const isAccepted = await verdict;
      this.#awaited = undefined;
      // In a task of its own, since a form ignores a submission during another.
      if (isAccepted) setTimeout(() => input.form?.requestSubmit());
      else input.focus();
    };
  }

  /** `words` are the players that take no options. @type {(player: string, game: string, words: string[]) => void} */
  show(player, game, words) {
    // A form is still to check what was typed in it.
    if (!this.input.form || player !== this.#player) this.input.value = player;
    this.#player = player;
    this.#game = game;
    this.#words = words;
    // Another game may not have this player.
    this.#doubt();
  }

  clear() {
    this.#verdict = undefined;
    this.problem.hidden = true;
  }

  #doubt() {
    this.clear();
    this.input.setCustomValidity("This player has not been accepted.");
  }

  #check() {
    if (this.#verdict) return this.#verdict;
    const text = this.input.value.trim();
    const word = this.#words.find((each) => each === text.toLowerCase());
    const isOutdated = () => verdict !== this.#verdict || !this.input.isConnected;
    /** @type {Promise<boolean>} */
    const verdict = (word ? Promise.resolve(word) : api.player(this.#game, text)).then(
      (player) => {
        if (isOutdated()) return false;
        this.input.setCustomValidity("");
        if (player !== this.#player) this.#onChange((this.#player = player));
        return true;
      },
      (error) => {
        if (isOutdated()) return false;
        // It is asked again next time, in case the engine only failed to answer.
        this.#verdict = undefined;
        const still = !this.input.form && `It is still ${this.#player}. `;
        fill(this.problem, still, capital(error.message));
        this.problem.hidden = false;
        return false;
      },
    );
    return (this.#verdict = verdict);
  }
}
