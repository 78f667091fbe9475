// Migrates the one game and one review that the first release kept in local storage.
import * as api from "./api.js";
import { Session } from "./session.js";
import { forget, recall } from "./store.js";
import { colors, seatName } from "./words.js";
/** @import {Color, GameRecord, Line, Seat} from "./types.js" */

/**
 * @typedef {{line: Line, cursor: number}} Place
 * @typedef {Place & {seats: Record<Color, Seat>, seconds: Record<Color, number>, milliseconds: number, resigned: Color | null, paused: boolean}} OldMatch
 * @typedef {Place & {record: GameRecord, analyst: Seat}} OldReview
 */

/** @param {OldMatch} old */
async function fromMatch({ line, cursor, seats, seconds, milliseconds, resigned, paused }) {
  const state = {
    seats: colors.map((color) => ({
      name: seatName(seats[color]),
      person: seats[color].player === "human",
      used: 1000 * seconds[color],
    })),
    paused,
    node: cursor,
    tip: cursor,
  };
  const extra = { seats: colors.map((color) => seats[color]), milliseconds };
  const session = Session.from("play", await api.start({ ...line, state }), extra);
  if (resigned) await session.act({ action: "resign" });
  return session;
}

/** @param {OldReview} old */
async function fromReview({ record, line, cursor, analyst }) {
  const session = Session.from("review", await api.reopen(await api.sgf(record)), { analyst });
  await session.act({ action: "go", node: 0 });
  if (line.moves.length > 0) await session.act({ action: "line", words: line.moves });
  await session.act((view) => ({ action: "go", node: view.line[cursor].node }));
  return session;
}

/** Data that cannot be migrated now stays for the next visit. @param {"match" | "review"} key */
export async function migrateFirstRelease(key) {
  const old = recall(key, /** @type {OldMatch & OldReview} */ ({}));
  if (!old.line) return;
  try {
    await (await (key === "match" ? fromMatch(old) : fromReview(old))).keep();
    forget(key);
  } catch (error) {
    console.warn(error);
  }
}
