// The back end of the static page: the engine in WebAssembly. It takes the place of the server's
// backend.js, and answers the same routes.
import { Engine } from "./engine_link.js";
import { fileBytes, manifest } from "./files.js";
import { keepForOffline } from "./offline.js";
import { OwnNets } from "./own_nets.js";
/** @import {Send, Site} from "../../web/page/types.js" */

const nets = await OwnNets.open();
/** @param {string} path */
const provide = (path) => nets.bytes(path) ?? fileBytes(path);
const keepTheRest = keepForOffline();

/** This engine never searches, and so answers at once. */
let quickEngine = new Engine(provide);
/** The last engine in the list searched most recently, and still has its search graph. @type {Engine[]} */
let searchers = [new Engine(provide)];

/** @type {(route: string, query: object, body: string | Blob, signal: AbortSignal) => Response} */
function search(route, query, body, signal) {
  signal.throwIfAborted();
  const pool = searchers;
  const engine = pool.pop() ?? new Engine(provide);
  if (pool.length === 0) pool.push(new Engine(provide));
  // A worker receives no messages while it searches, so it can only be terminated.
  const stop = () => engine.end();
  signal.addEventListener("abort", stop);
  const lines = new ReadableStream({
    async start(stream) {
      try {
        await engine.ask(route, query, body, (line) => stream.enqueue(line));
        if (pool === searchers) pool.push(engine);
        else engine.end();
      } catch (error) {
        engine.end();
        const { message } = /** @type {Error} */ (error);
        stream.enqueue(`${JSON.stringify({ error: message })}\n`);
      }
      signal.removeEventListener("abort", stop);
      stream.close();
      keepTheRest();
    },
  });
  return new Response(lines.pipeThrough(new TextEncoderStream()));
}

/** @type {(route: string, query: object, body: string | Blob) => Promise<Record<string, unknown>>} */
async function askQuickEngine(route, query, body) {
  if (quickEngine.hasEnded) quickEngine = new Engine(provide);
  let answer = "";
  await quickEngine.ask(route, query, body, (line) => (answer = line));
  const json = JSON.parse(answer);
  if (json.error) throw new Error(json.error);
  return json;
}

/** @type {Send} */
export async function send(route, query, { body = "", signal } = {}) {
  // Only a search can be aborted, so only a search has a signal.
  if (signal) return search(route, query, body, signal);
  const answer = await askQuickEngine(route, query, body);
  const [first] = manifest.nets;
  if (route === "setup" && first)
    Object.assign(answer, { game: first.game, opponent: { player: "net", run: first.name } });
  return Response.json(answer);
}

/** @type {Site | undefined} */
export const site = {
  async addNet(file) {
    const net = await nets.add(file, (bytes) => askQuickEngine("net", {}, bytes));
    // The running engines have cached the earlier list of nets.
    for (const engine of searchers) engine.end();
    searchers = [];
    quickEngine.retire();
    quickEngine = new Engine(provide);
    return net;
  },
};
