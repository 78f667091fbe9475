// The ways to bring a net in: a drop anywhere on the page, or a button.
import { site } from "./backend.js";
import { button, html, notify } from "./dom.js";
/** @import {OwnNet} from "./types.js" */

/** Gives the button, where there is a use for it. @param {(net: OwnNet) => unknown} onNet */
export function netInput(onNet) {
  /** @param {File} file */
  async function read(file) {
    if (!site) return notify("A server plays the nets of its runs: give serve --runs the run.");
    const net = await site.addNet(file).catch((error) => notify(`${file.name}: ${error.message}`));
    if (net) await onNet(net);
  }

  addEventListener("dragover", (event) => event.preventDefault());
  // Before the Review view can take it for a record.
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
