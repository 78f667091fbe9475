// Decides which of a visitor's nets are stored, and under which names.
import { manifest } from "./files.js";
/** @import {OwnNet} from "../../web/page/types.js" */

export const mostKept = 8;

/**
 * @typedef {OwnNet & {bytes: ArrayBuffer}} Dropped
 * @typedef {object} Kept
 * @property {Dropped[]} dropped The newest first.
 * @property {[string, string][]} names Each that was ever given, with its file's checksum. Stored
 *   games and reviews know a net by its name, so no other net gets it, even when this one has gone.
 */

/**
 * Puts a net first in the list. Its name gets a number if another net already has that name.
 * @type {(kept: Kept, net: Dropped, checksum: string) => Kept}
 */
export function withNet({ dropped, names }, net, checksum) {
  const owners = new Map(names);
  for (const own of manifest.nets) owners.set(own.name, own.checksum);
  // Nets are compared by their bytes, since those that earlier releases stored have no checksum.
  for (const { name, bytes } of dropped)
    owners.set(name, indexedDB.cmp(bytes, net.bytes) === 0 ? checksum : "");
  let { name } = net;
  for (let number = 2; (owners.get(name) ?? checksum) !== checksum; ++number)
    name = `${net.name} (${number})`;
  const given = new Map(names).set(name, checksum);
  for (const other of dropped) given.set(other.name, given.get(other.name) ?? "");
  return {
    dropped: [{ ...net, name }, ...dropped.filter((other) => other.name !== name)].slice(
      0,
      mostKept,
    ),
    names: [...given],
  };
}

/** Merges the stored nets with those that only this tab has, because storing them failed. @type {(own: Kept, stored: Kept) => Kept} */
export function joined(own, stored) {
  const taken = new Set([
    ...stored.names.map(([name]) => name),
    ...stored.dropped.map(({ name }) => name),
  ]);
  return {
    dropped: [...own.dropped.filter(({ name }) => !taken.has(name)), ...stored.dropped],
    names: [...own.names.filter(([name]) => !taken.has(name)), ...stored.names],
  };
}
