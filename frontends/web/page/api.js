// Calls the routes. A rejected request becomes an Error with the server's message.
import { send } from "./backend.js";
/** @import {Comparison, Outcome} from "./run_comparisons.js" */
/** @import {Source} from "./saved_games.js" */
/** @import {Explored, Focus, GameKind, GameRecord, History, ReviewedMove, Line, OpenFile, OpeningStep, Overview, Position, Rated, Roster, Seat, SessionState, SessionView, Solution, SearchInfo} from "./types.js" */

/**
 * Retries a request a few times, for data that the page cannot start without.
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
export async function withRetries(request) {
  for (const wait of [200, 1000]) {
    try {
      return await request();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return request();
}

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

/** Returns a stream's only line, unless it is aborted. @type {(...request: Parameters<typeof stream>) => Promise<any>} */
async function awaited(...request) {
  let last;
  for await (last of stream(...request));
  return last;
}

/** Returns undefined if the engine has dropped the file or session. @type {(route: string, body: object) => Promise<any>} */
async function unlessExpired(route, body) {
  const answer = await (await post(route, body)).json();
  return answer.expired ? undefined : answer;
}

/** @type {(line: Line) => Line} */
export const lineOf = ({ game, moves, setup }) => ({ game, moves, setup });

/** Returns a key that is equal for equal positions. @param {Line | undefined} line */
export const keyOf = (line) => line && JSON.stringify(lineOf(line));

/** @type {() => Promise<{game: string, opponent?: Seat, games: GameKind[], levels: number[], limits: {file_bytes: number}}>} */
export const setup = () => withRetries(() => get("setup"));

/** @type {(game: string) => Promise<Roster>} */
export const roster = async (game) => ({ ...(await get("players", { game })), game });

/** Returns the player's usual spelling, if it can play that game. @type {(game: string, text: string) => Promise<string>} */
export const player = async (game, text) => (await get("player", { game, player: text })).player;

/** @type {(line: Line) => Promise<Position>} */
export const position = async (line) => (await post("position", lineOf(line))).json();

/** @type {(line: Line, seat: Seat, ms: number, signal: AbortSignal, focus?: Focus) => AsyncIterable<SearchInfo>} */
export const think = (line, seat, ms, signal, focus) =>
  stream("think", { ...lineOf(line), ...seat, ms, ...focus }, signal);

/** @type {(line: Line, seat: Seat, signal: AbortSignal) => AsyncIterable<ReviewedMove>} */
export const review = (line, seat, signal) =>
  stream("review", { ...lineOf(line), opening: line.opening, ...seat }, signal);

/** @type {(game: string, step: OpeningStep, seat: Seat, ms: number, signal: AbortSignal) => Promise<string[] | undefined>} */
export const negotiate = async (game, { rule, words }, seat, ms, signal) =>
  (await awaited("negotiate", { game, opening_rule: rule, words, ...seat, ms }, signal))?.words;

/** @type {(line: Line, ms: number, signal: AbortSignal) => Promise<Solution | undefined>} */
export const solve = (line, ms, signal) => awaited("solve", { ...lineOf(line), ms }, signal);

/** @type {(source: Source) => Promise<OpenFile>} */
export const open = async ({ bytes, name, game, isOneGame }) =>
  (await send("open", { name, game, lines: isOneGame ? "one" : "" }, { body: bytes })).json();

/** @type {(request: object) => Promise<Explored | undefined>} */
export const explore = (request) => unlessExpired("explore", request);

/** @type {(request: object) => Promise<SessionView | undefined>} */
export const session = (request) => unlessExpired("session", request);

/** Sends a session request that names nothing that could have expired yet. @param {object} request */
export async function start(request) {
  const view = await session(request);
  if (!view) throw new Error("The engine has too many games open.");
  return view;
}

/** Starts a session from its record. @type {(text: string, state?: SessionState) => Promise<SessionView>} */
export async function reopen(text, state) {
  const { file } = await open({ bytes: new Blob([text]), name: "kept.sgf", game: "" });
  return start({ file, state });
}

/** @type {(record: GameRecord) => Promise<string>} */
export const sgf = async (record) => (await (await post("sgf", record)).json()).sgf;

/** @type {() => Promise<{runs: Overview[], comparisons: Comparison[]}>} */
export const overview = () => get("overview");

/** @type {(name: string) => Promise<Outcome>} */
export const comparison = (name) => get("comparison", { name });

/** @type {(run: string) => Promise<History>} */
export const history = (run) => get("history", { run });

/** @type {(run: string) => Promise<Rated[]>} */
export const ratings = async (run) => (await get("ratings", { run })).ratings;

/** @type {(run: string, generation: number) => Promise<GameRecord[]>} */
export const games = async (run, generation) =>
  (await get("games", { run, generation: `${generation}` })).games;
