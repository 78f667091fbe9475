// The routes. A refusal becomes an Error with its message.
import { send } from "./backend.js";
/** @import {GameKind, GameRecord, History, Judgement, Line, Overview, Position, Rated, Roster, Seat, Thought} from "./types.js" */

/**
 * @param {string} route
 * @param {Record<string, string>} [query]
 */
const get = async (route, query = {}) => (await send(route, query)).json();

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
const post = (route, body, signal) => send(route, {}, { body: JSON.stringify(body), signal });

/**
 * Yields each line of the answer as it comes. An abort ends it quietly.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function* stream(route, body, signal) {
  try {
    const response = await post(route, body, signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        const message = JSON.parse(line);
        if (message.error) throw new Error(message.error);
        if (!signal.aborted) yield message;
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** @type {(line: Line) => Line} */
export const lineOf = ({ game, moves, setup }) => ({ game, moves, setup });

/** @type {() => Promise<{game: string, opponent?: Seat, games: GameKind[], levels: number[], limits: {body_bytes: number}}>} */
export const setup = () => get("setup");

/** @type {(game: string) => Promise<Roster>} */
export const roster = (game) => get("players", { game });

/** @type {(line: Line) => Promise<Position>} */
export const position = async (line) => (await post("position", lineOf(line))).json();

/** @type {(line: Line, seat: Seat, ms: number, signal: AbortSignal) => AsyncIterable<Thought>} */
export const think = (line, seat, ms, signal) =>
  stream("think", { ...lineOf(line), ...seat, ms }, signal);

/** @type {(line: Line, seat: Seat, signal: AbortSignal) => AsyncIterable<Judgement>} */
export const review = (line, seat, signal) =>
  stream("review", { ...lineOf(line), ...seat }, signal);

/** @type {(body: Blob | string, name: string, game: string) => Promise<GameRecord[]>} */
export const records = async (body, name, game) =>
  (await (await send("records", { name, game }, { body })).json()).games;

/** @type {(record: GameRecord) => Promise<string>} */
export const sgf = async (record) => (await (await post("sgf", record)).json()).sgf;

/** @type {() => Promise<Overview[]>} */
export const overview = async () => (await get("overview")).runs;

/** @type {(run: string) => Promise<History>} */
export const history = (run) => get("history", { run });

/** @type {(run: string) => Promise<Rated[]>} */
export const ratings = async (run) => (await get("ratings", { run })).ratings;

/** @type {(run: string, generation: number) => Promise<GameRecord[]>} */
export const games = async (run, generation) =>
  (await get("games", { run, generation: `${generation}` })).games;
