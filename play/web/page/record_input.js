// The ways to bring records in: a file, a drop, or pasted text.
import * as api from "./api.js";
import { ask, box, button, html, select } from "./dom.js";
import { games } from "./games.js";
/** @import {GameRecord} from "./types.js" */

/**
 * @param {HTMLElement} dropZone
 * @param {(records: GameRecord[]) => Promise<unknown>} onRecords
 */
export function recordInput(dropZone, onRecords) {
  /** The last one read, to be read again under other rules. @type {File | string | undefined} */
  let source;

  /** @param {File | string} given */
  async function read(given) {
    const most = (await api.setup()).limits.body_bytes;
    if (new Blob([given]).size > most)
      throw new Error(`That is over the limit of ${most / 2 ** 20} MiB.`);
    const name = given instanceof File ? given.name : "";
    source = given;
    const records = await api.records(given, name, rules.value).catch((error) => {
      throw new Error(`${name || "The text"}: ${error.message}`);
    });
    await onRecords(records);
  }

  /** @type {[string, string][]} */
  const choices = games
    .filter(({ name }) => name !== "mnk")
    .map(({ name, title }) => [name, title]);
  const rules = select(
    "Rules",
    [["", "Rules as stated"], ...choices],
    "",
    () => source && read(source),
  );
  const file = html("input", { type: "file", accept: ".sgf,.psq,.txt", hidden: true });
  file.onchange = async () => {
    const [chosen] = file.files ?? [];
    file.value = "";
    if (chosen) await read(chosen);
  };
  dropZone.ondragover = (event) => event.preventDefault();
  dropZone.ondrop = async (event) => {
    event.preventDefault();
    const [dropped] = event.dataTransfer?.files ?? [];
    if (dropped) await read(dropped);
  };
  const paste = () => {
    const text = html("textarea", {
      rows: 6,
      ariaLabel: "Record",
      placeholder: "SGF, PSQ, or moves such as h8 i9 j10",
    });
    ask("Paste a record", "Open", () => read(text.value), text);
  };
  return box(
    "row even unbroken",
    button("Open…", () => file.click()),
    button("Paste…", paste),
    rules,
    file,
  );
}
