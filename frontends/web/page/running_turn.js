// Stores the time used in a game's current turn, which its saved state does not have yet. Every tab
// can read it, so neither a new tab nor a reload refunds that time.
import { forget, recall, remember } from "./store.js";
/** @import {SessionView} from "./types.js" */

/** @param {string} id The saved game's id. */
const keyOf = (id) => `turn.${id}`;

/** @param {string} id */
export const forgetTurn = (id) => forget(keyOf(id));

/** @type {(id: string, view: SessionView, elapsed: number) => void} */
export function noteTurn(id, { running, state }, elapsed) {
  if (running === null || elapsed <= 0) return forgetTurn(id);
  // The time is stored as a total, so that it cannot be counted twice.
  remember(keyOf(id), { seat: running, used: state.seats[running].used + elapsed });
}

/** Returns milliseconds. @type {(id: string, view: SessionView) => number} */
export function notedTurn(id, { running, state }) {
  const { seat, used } = recall(keyOf(id), { seat: -1, used: 0 });
  return seat === running ? Math.max(used - state.seats[seat].used, 0) : 0;
}
