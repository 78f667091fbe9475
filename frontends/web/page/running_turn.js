// The time of a game's running turn, which its stored state does not have yet. It is noted all
// the while, where every tab can read it, so that neither a new tab nor a reload gives it back.
import { forget, recall, remember } from "./store.js";
/** @import {SessionView} from "./types.js" */

/** @param {string} id Of the game on the shelf. */
const keyOf = (id) => `turn.${id}`;

/** @param {string} id */
export const forgetTurn = (id) => forget(keyOf(id));

/** @type {(id: string, view: SessionView, elapsed: number) => void} */
export function noteTurn(id, { running, state }, elapsed) {
  if (running === null || elapsed <= 0) return forgetTurn(id);
  // As a total, which cannot be counted twice.
  remember(keyOf(id), { seat: running, used: state.seats[running].used + elapsed });
}

/** In milliseconds. @type {(id: string, view: SessionView) => number} */
export function notedTurn(id, { running, state }) {
  const { seat, used } = recall(keyOf(id), { seat: -1, used: 0 });
  return seat === running ? Math.max(used - state.seats[seat].used, 0) : 0;
}
