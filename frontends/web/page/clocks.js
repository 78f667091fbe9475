// Shows each side's remaining time or, without a limit, the time that it has used.
import { box, fill, span } from "./dom.js";
import { clockTime, colors } from "./words.js";
/** @import {Session} from "./session.js" */

const shortSeconds = 10;
/** On such a screen the panels scroll out of sight. */
const smallScreen = matchMedia("(max-width: 52rem), (max-height: 32rem)");

export class Clocks {
  #faces = { black: span("clock"), white: span("clock") };
  /** The faces are beside their seats, or on a small screen in `element`, beside the prompt. */
  besideSeats = { black: span(""), white: span("") };
  element = box("clocks");

  constructor() {
    smallScreen.onchange = () => this.#place();
    this.#place();
  }

  #place() {
    fill(this.element);
    for (const color of colors) {
      const face = this.#faces[color];
      if (!smallScreen.matches) this.besideSeats[color].append(face);
      else this.element.append(box("row spread", span(`disc ${color}`), face));
    }
  }

  /** Returns whether the running clock has run out. @param {Session} session */
  show({ view, elapsed }) {
    let isOutOfTime = false;
    for (const [index, color] of colors.entries()) {
      const seat = index ^ view.black_seat;
      const { time, increment, turns, used } = view.state.seats[seat];
      const spent = used + (view.running === seat ? elapsed : 0);
      const left = Math.max(time + increment * turns - spent, 0) / 1000;
      const isShort = time > 0 && left < shortSeconds;
      const text = time > 0 ? clockTime(Math.ceil(left)) : clockTime(spent / 1000);
      fill(this.#faces[color], isShort ? `0:0${(Math.floor(10 * left) / 10).toFixed(1)}` : text);
      this.#faces[color].classList.toggle("short", isShort);
      this.#faces[color].classList.toggle("active", view.to_act === seat);
      isOutOfTime ||= view.running === seat && time > 0 && left === 0;
    }
    return isOutOfTime;
  }
}
