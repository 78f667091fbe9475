// node site_speed.js SITE measures the download before the first move, and compares each browser's
// simulations per second with those of one server thread. It is not a test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { launch } from "./browsers.js";
import { staticHost } from "./static_host.js";
import { choose, clickAll } from "./steps.js";

const lines = ["h8i9j9", "h8h9j10i9", "c3d5f4", "h8g7i7g9j9", "h8i8i9j10g9i7"];
const milliseconds = 2000;

const nodes = (page, moves) =>
  page.evaluate(
    async ([line, ms]) => {
      const api = await import(new URL("api.js", location.href));
      let last;
      for await (last of api.think(line, { player: "net" }, ms, new AbortController().signal));
      return last.nodes;
    },
    [{ game: "gomoku", moves: [moves] }, milliseconds],
  );

for (const kind of ["chromium", "firefox"]) {
  const server = spawn(process.env.TENGEN_PROGRAM, ["serve", "--port=0", "--threads=1", "--json"]);
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  const [browser, host] = [await launch[kind](), await staticHost(process.argv[2])];
  const [site, served] = [await browser.newPage(), await browser.newPage()];
  await site.goto(host.url);
  await choose(site, "White", "full");
  await clickAll(site, "h8");
  await site.locator(".candidate").first().waitFor();
  console.log(`${kind}: ${host.sent} bytes until it thinks about its first move`);
  await served.goto(url);
  await site.waitForTimeout(5000);
  let [ours, native] = [0, 0];
  for (const moves of [...lines, ...lines.map((line) => `${line}a15`)]) {
    ours += await nodes(site, moves);
    native += await nodes(served, moves);
  }
  const seconds = (2 * lines.length * milliseconds) / 1000;
  console.log(
    `${kind}: ${ours / seconds} against ${native / seconds}: ${(ours / native).toFixed(2)}`,
  );
  host.close();
  server.kill();
  await browser.close();
}
