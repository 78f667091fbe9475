// Provides the nets that the site was built with, and those that the visitor has dropped on it.
// Dropped nets never leave the browser, and survive a reload if it allows storage.
import { notify } from "./dom.js";
import { fileBytes, manifest } from "./files.js";
import { joined, mostKept, withNet } from "./kept_nets.js";
import { resultOf } from "./requests.js";
/** @import {Kept} from "./kept_nets.js" */
/** @import {OwnNet} from "../../web/page/types.js" */

const mostBytes = 64 * 2 ** 20;
// Sites may share a host. The number is the version of the stored shape.
const database = `tengen.1.${new URL(".", import.meta.url).pathname}`;

async function store() {
  const opening = indexedDB.open(database);
  opening.onupgradeneeded = () => opening.result.createObjectStore("nets");
  return (await resultOf(opening)).transaction("nets", "readwrite").objectStore("nets");
}

/** @type {(nets: IDBObjectStore) => Promise<Kept>} */
async function keptIn(nets) {
  const [dropped = [], names = []] = await Promise.all(
    ["dropped", "names"].map((key) => resultOf(nets.get(key))),
  );
  return { dropped, names };
}

export class OwnNets {
  #kept;

  /** @param {Kept} kept */
  constructor(kept) {
    this.#kept = kept;
  }

  static async open() {
    return new OwnNets(
      await store()
        .then(keptIn)
        .catch(() => ({ dropped: [], names: [] })),
    );
  }

  /** Returns the list of nets for the path "own", and one net for "own/NAME". @param {string} path */
  bytes(path) {
    const all = [...this.#kept.dropped, ...manifest.nets].filter(
      (net, index, nets) => nets.findIndex(({ name }) => name === net.name) === index,
    );
    if (path === "own") {
      const list = all.map(({ name, game }) => ({ name, game, checkpoints: [] }));
      return Response.json(list).arrayBuffer();
    }
    if (!path.startsWith("own/")) return undefined;
    const net = all.find(({ name }) => path === `own/${name}`);
    if (!net) throw new Error(`There is no net named ${path.slice("own/".length)}.`);
    return "bytes" in net ? Promise.resolve(net.bytes) : fileBytes(net.file);
  }

  /**
   * @param {File} file
   * @param {(bytes: Blob) => Promise<Record<string, unknown>>} describe Throws if it is not a net.
   * @returns {Promise<OwnNet>}
   */
  async add(file, describe) {
    if (file.size > mostBytes)
      throw new Error(`it is over the limit of ${mostBytes / 2 ** 20} MiB`);
    const { game, checksum } = await describe(file);
    const wanted = file.name.replace(/(?<=.)\.safetensors$/i, "");
    const net = { name: wanted, game: `${game}`, bytes: await file.arrayBuffer() };
    const before = this.#kept;
    let isStored = true;
    try {
      // The stored nets are read in the same transaction, since another tab may have added some.
      const nets = await store();
      const kept = withNet(joined(before, await keptIn(nets)), net, `${checksum}`);
      this.#kept = kept;
      nets.put(kept.dropped, "dropped");
      nets.put(kept.names, "names");
      await new Promise((resolve, reject) => {
        nets.transaction.oncomplete = resolve;
        nets.transaction.onabort = () => reject(nets.transaction.error);
      });
    } catch (error) {
      console.warn(error);
      isStored = false;
      this.#kept = withNet(this.#kept, net, `${checksum}`);
    }
    const { dropped } = this.#kept;
    const [{ name }] = dropped;
    const gone = before.dropped.filter((old) => !dropped.some((other) => other.name === old.name));
    const news = [
      name !== wanted && `Another net has the name ${wanted}, so this one is ${name}.`,
      ...gone.map((old) => `Only ${mostKept} nets are kept, so ${old.name} has gone.`),
      !isStored && `This browser cannot store ${name}, so a reload will lose it.`,
    ].filter(Boolean);
    if (news.length > 0) notify(news.join(" "));
    return dropped[0];
  }
}
