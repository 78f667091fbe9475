// Loads records from a file, a drop, or pasted text.
import { ask, button, checkbox, html, select } from "./dom.js";
import { games, limits } from "./games.js";
/** @import {Source} from "./saved_games.js" */

/** @type {[string, string][]} */
export const ruleChoices = games
  .filter(({ name }) => name !== "mnk")
  .map(({ name, title }) => [name, title]);

const rulesField = () => select("Read as", [["", "Rules as stated"], ...ruleChoices], "", () => {});

/**
 * Returns the controls.
 * @param {HTMLElement} dropZone
 * @param {(source: Source) => Promise<unknown>} open
 */
export function recordInput(dropZone, open) {
  /** If the file cannot be read, the user may try other rules. @param {File} file */
  async function read(file) {
    const { name, size } = file;
    if (size > limits.file_bytes)
      throw new Error(`${name} is over the limit of ${limits.file_bytes / 2 ** 20} MiB.`);
    // The bytes are copied, since the file itself may change or be deleted.
    const bytes = new Blob([await file.arrayBuffer()]);
    await open({ bytes, name, game: "" }).catch((error) => {
      const rules = rulesField();
      const reason = html("p", { className: "bad", role: "alert" }, `${name}: ${error.message}`);
      ask(
        "The file cannot be read",
        "Try again",
        () => open({ bytes, name, game: rules.value }),
        reason,
        rules,
      );
    });
  }

  const file = html("input", {
    type: "file",
    accept: ".sgf,.psq,.rec,.txt,.lib,.rif,.pos,.sav",
    hidden: true,
  });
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
      placeholder: "SGF, PSQ, or moves such as 1. h8 i9 2. j10",
    });
    const rules = rulesField();
    let isOneGame = true;
    const lines = checkbox(
      "Each line of moves is a game of its own",
      false,
      (is) => (isOneGame = !is),
    );
    const submit = () =>
      open({ bytes: new Blob([text.value]), name: "", game: rules.value, isOneGame });
    ask("Paste a record", "Open", submit, text, rules, lines);
  };
  return [button("Open…", () => file.click()), button("Paste…", paste), file];
}
