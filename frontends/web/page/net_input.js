// Loads a net from a drop anywhere on the page, or from a button.
import { site } from "./backend.js";
import { button, html, notify } from "./dom.js";
/** @import {OwnNet} from "./types.js" */

/** Returns the button, which only the static page has. @param {(net: OwnNet) => unknown} onNet */
export function netInput(onNet) {
  /** @param {File} file */
  async function read(file) {
    if (!site) return notify("A server plays the nets of its runs: give serve --runs the run.");
    const net = await site.addNet(file).catch((error) => notify(`${file.name}: ${error.message}`));
    if (net) await onNet(net);
  }

  addEventListener("dragover", (event) => event.preventDefault());
  // This listener captures the drop, so that the Review view does not read it as a record.
  addEventListener(
    "drop",
    (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      if (file) event.preventDefault();
      if (!file?.name.toLowerCase().endsWith(".safetensors")) return;
      event.stopPropagation();
      void read(file);
    },
    { capture: true },
  );
  if (!site) return [];
  const input = html("input", { type: "file", ariaLabel: "Net", hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) await read(file);
  };
  const title = "Play a .safetensors file, which you can also drop here. It stays on this device.";
  return [button("Net…", () => input.click(), { className: "quiet", title }), input];
}
