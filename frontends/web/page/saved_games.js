// Stores games, studies and files in the browser. If that allows no storage, the page still works
// but saves nothing. Sites that share a host are kept apart by their folders.
import { notify } from "./dom.js";
import { resultOf } from "./requests.js";
import { forgetTurn } from "./running_turn.js";
/** @import {SessionState} from "./types.js" */

/**
 * @typedef {"play" | "review"} Kind
 * @typedef {object} Entry
 * @property {string} id
 * @property {Kind} kind
 * @property {number} revision It increases with each change to the record.
 * @property {number} changed
 * @property {string} title
 * @property {SessionState} state
 * @property {boolean} isCopy This is true while it equals a file's game or another entry.
 * @property {[number, string][]} drafts Comments that the engine has not had yet, by node.
 * @property {Record<string, unknown>} extra The data that the entry's view stores with it.
 * @property {string} [tab] The one tab that runs a game's clocks and engines, and stores it.
 *
 * A record file. Its `game` overrides the rules that it states, and `assume` applies to games that
 * state none. In a stored one without a `version`, `game` may mean either.
 * @typedef {{bytes: Blob, name: string, game: string, assume?: string, isOneGame?: boolean, id?: string, version?: 2}} Source
 */

// The number is the version of the stored shapes.
const name = `tengen.shelf.1.${new URL(".", import.meta.url).pathname}`;
const stores = ["entries", "texts", "files"];

/** @type {Promise<IDBDatabase> | undefined} */
let database;

function connect() {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () =>
    stores.forEach((store) => opening.result.createObjectStore(store));
  return resultOf(opening);
}

/**
 * Runs `work` as one transaction, and returns undefined if that fails.
 * @template Result
 * @returns {Promise<Awaited<Result> | undefined>}
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, texts: IDBObjectStore, files: IDBObjectStore) => Result} work
 */
async function inStores(mode, work) {
  try {
    const transaction = (await (database ??= connect())).transaction(stores, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [entries, texts, files] = stores.map((store) => transaction.objectStore(store));
    return (await Promise.all([work(entries, texts, files), ended]))[0];
  } catch (error) {
    console.warn(error);
    if (mode === "readwrite") notify("This browser cannot keep your work. Save it as a file.");
    return undefined;
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const thisTab = newId();
const claims = new BroadcastChannel(name);

/** Calls `listener` with the id of each game that another tab takes over. @param {(id: string) => unknown} listener */
export const onClaim = (listener) =>
  claims.addEventListener("message", ({ data }) => listener(data));

let hasAskedToPersist = false;

/** Without this, a browser may clear its storage when it is short of space. */
function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(console.warn);
}

/** Returns the entries, the newest first. @type {(kind: Kind) => Promise<Entry[]>} */
export async function entries(kind) {
  /** @type {Entry[]} */
  const all = (await inStores("readonly", (store) => resultOf(store.getAll()))) ?? [];
  return all.filter((entry) => entry.kind === kind).sort((a, b) => b.changed - a.changed);
}

/** Returns an entry and its SGF. @type {(id: string) => Promise<[Entry | undefined, string]>} */
export const load = async (id) =>
  (await inStores("readonly", (store, texts) =>
    Promise.all([resultOf(store.get(id)), resultOf(texts.get(id))]),
  )) ?? [undefined, ""];

/**
 * Gives a game to this tab, and returns it as it is stored. The claim is refused if a `revision` is
 * given and the game is at another.
 * @type {(id: string, revision?: number) => Promise<{entry?: Entry, sgf?: string, wasOurs?: boolean, isRefused?: boolean}>}
 */
export async function claim(id, revision) {
  const claimed = await inStores("readwrite", async (store, texts) => {
    /** @type {Entry | undefined} */
    const entry = await resultOf(store.get(id));
    if (!entry) return {};
    if (revision !== undefined && revision !== entry.revision) return { isRefused: true };
    store.put({ ...entry, tab: thisTab }, id);
    return { entry, sgf: await resultOf(texts.get(id)), wasOurs: entry.tab === thisTab };
  });
  if (claimed?.entry) claims.postMessage(id);
  return claimed ?? {};
}

/**
 * Never overwrites another tab's changes. After such a conflict, a changed record becomes a new
 * entry if it `mayFork`, and otherwise this returns false.
 * @type {(entry: Entry, sgf: string, isChanged: boolean, mayFork: boolean) => Promise<boolean | undefined>}
 */
export const save = (entry, sgf, isChanged, mayFork) =>
  inStores("readwrite", async (store, texts) => {
    /** @type {Entry | undefined} */
    const stored = await resultOf(store.get(entry.id));
    if (stored && (stored.revision !== entry.revision || (stored.tab ?? thisTab) !== thisTab)) {
      if (!isChanged || !mayFork) return false;
      entry.id = newId();
      notify("Another tab has changed this game. Both are kept under Games…");
    }
    if (isChanged) Object.assign(entry, { revision: entry.revision + 1, changed: Date.now() });
    if (isChanged || !stored) texts.put(sgf, entry.id);
    if (entry.kind === "play") entry.tab = thisTab;
    store.put(entry, entry.id);
    askToPersist();
    return true;
  });

/** Deletes an entry, unless another tab has changed it since. @type {(entry: Entry) => Promise<unknown>} */
export const remove = ({ id, revision }) =>
  inStores("readwrite", async (store, texts) => {
    if ((await resultOf(store.get(id)))?.revision !== revision) return;
    store.delete(id);
    texts.delete(id);
    forgetTurn(id);
  });

/** Returns the file of many games that was opened last. @type {() => Promise<Source | undefined>} */
export const openFile = () => inStores("readonly", (_, __, files) => resultOf(files.get("open")));

/** @type {(source: Source | undefined) => Promise<unknown>} */
export const keepFile = (source) =>
  inStores("readwrite", (_, __, files) =>
    source ? files.put(source, "open") : files.delete("open"),
  );
