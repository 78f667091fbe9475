// The time that each side has used.
import { fill, span } from "./dom.js";
import { clockTime } from "./words.js";
/** @import {Color} from "./types.js" */

export class Clocks {
  faces = { black: span("clock"), white: span("clock") };
  seconds = { black: 0, white: 0 };
  /** @type {Color | null} */
  #running = null;
  #since = 0;

  constructor() {
    setInterval(() => this.run(this.#running), 250);
  }

  /** Brings `seconds` up to date, and goes on with the clock of `color` alone. @param {Color | null} color */
  run(color) {
    const now = performance.now();
    if (this.#running) this.seconds[this.#running] += (now - this.#since) / 1000;
    this.#running = color;
    this.#since = now;
    fill(this.faces.black, clockTime(this.seconds.black));
    fill(this.faces.white, clockTime(this.seconds.white));
  }
}
