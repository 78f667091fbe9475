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
  /** Resolves to whether the text is accepted. It is unset when the text changes. @type {Promise<boolean> | undefined} */
  #validity;
  /** The check for which the form is waiting. @type {Promise<boolean> | undefined} */
  #awaited;
  #onChange;

  /** @param {string} name @param {(player: string) => unknown} onChange */
  constructor(name, onChange) {
    this.#onChange = onChange;
    const input = html("input", { ariaLabel: name, spellcheck: false, autocapitalize: "off" });
    this.input = input;
    input.oninput = () => this.#invalidate();
    input.onchange = () => this.#check();
    input.oninvalid = async (event) => {
      event.preventDefault();
      const validity = this.#check();
      if (validity === this.#awaited) return;
      this.#awaited = validity;
      const isAccepted = await validity;
      this.#awaited = undefined;
      // This needs a task of its own, since a form ignores a submission during another.
      if (isAccepted) setTimeout(() => input.form?.requestSubmit());
      else input.focus();
    };
  }

  /** `words` are the players that take no options. @type {(player: string, game: string, words: string[]) => void} */
  show(player, game, words) {
    // Inside a form, typed text is kept until the form has checked it.
    if (!this.input.form || player !== this.#player) this.input.value = player;
    this.#player = player;
    this.#game = game;
    this.#words = words;
    // Another game may not have this player.
    this.#invalidate();
  }

  clear() {
    this.#validity = undefined;
    this.problem.hidden = true;
  }

  #invalidate() {
    this.clear();
    this.input.setCustomValidity("This player has not been accepted.");
  }

  #check() {
    if (this.#validity) return this.#validity;
    const text = this.input.value.trim();
    const word = this.#words.find((each) => each === text.toLowerCase());
    const isOutdated = () => validity !== this.#validity || !this.input.isConnected;
    /** @type {Promise<boolean>} */
    const validity = (word ? Promise.resolve(word) : api.player(this.#game, text)).then(
      (player) => {
        if (isOutdated()) return false;
        this.input.setCustomValidity("");
        if (player !== this.#player) this.#onChange((this.#player = player));
        return true;
      },
      (error) => {
        if (isOutdated()) return false;
        // The check is repeated next time, in case the engine only failed to answer.
        this.#validity = undefined;
        const still = !this.input.form && `It is still ${this.#player}. `;
        fill(this.problem, still, capital(error.message));
        this.problem.hidden = false;
        return false;
      },
    );
    return (this.#validity = validity);
  }
}
