// The system's own browsers, told to keep to themselves.
import { chromium, firefox } from "playwright-core";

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
