// Launches the system's own browsers, with their background network traffic switched off.
import { createRequire } from "node:module";

const requireFromPage = createRequire(new URL("../../frontends/web/", import.meta.url));
const { chromium, firefox } = requireFromPage("playwright-core");

export const launch = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.TENGEN_CHROMIUM,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
      ],
    }),
  // This channel speaks WebDriver BiDi, and so needs no patched Firefox. Playwright 1.65 and 1.66
  // send a command that Firefox 153 does not know.
  firefox: () =>
    firefox.launch({ channel: "moz-firefox", executablePath: process.env.TENGEN_FIREFOX }),
};
