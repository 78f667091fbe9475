// Tests the static page, which needs no server, in both browsers.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch } from "./browsers.js";
import { playSwap2OnTheClock, studyAndSolve } from "./main_paths.js";
import { staticHost } from "./static_host.js";
import {
  alert,
  choose,
  clickAll,
  loseByClicking,
  newGame,
  paste,
  press,
  status,
  stones,
  text,
} from "./steps.js";

const root = join(import.meta.dirname, "../..");
const folder = mkdtempSync(join(tmpdir(), "tengen site "));
after(() => rmSync(folder, { recursive: true }));
const buildWeb = join(root, "scripts/build-web");
const olderNet = (game) => join(root, `nets/ladder/${game}.safetensors`);
execFileSync(buildWeb, [join(folder, "plain")]);
execFileSync(buildWeb, [join(folder, "own"), olderNet("renju")]);
cpSync(join(folder, "plain"), join(folder, "torn"), { recursive: true });
writeFileSync(join(folder, "torn/engine.wasm"), "<html>");

const lastInfo = (page, line, seat) =>
  page.evaluate(
    async ([asked, who]) => {
      const api = await import(new URL("api.js", location.href));
      let last;
      for await (last of api.think(asked, who, 60_000, new AbortController().signal));
      return last;
    },
    [line, seat],
  );

/** The page's net must give the priors that the program's does. */
async function assertPlays(page, seat, net, game) {
  const flags = ["--moves", "h8i9j9", "--game", game, "--player", `${net},nodes=1`, "--json"];
  const native = JSON.parse(execFileSync(process.env.TENGEN_PROGRAM, ["analyze", ...flags]));
  const line = { game, moves: ["h8", "i9", "j9"] };
  const info = await lastInfo(page, line, { ...seat, player: "net,nodes=1" });
  assert.deepEqual(info.best, native.best);
  for (const { move, prior } of native.candidates.slice(0, 5))
    assert.ok(Math.abs(info.policy[move] - prior) < 0.005, move);
}

const drop = (page, name, bytes) =>
  page.evaluate(
    ([fileName, encoded]) => {
      const dataTransfer = new DataTransfer();
      const content = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([content], fileName));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector(".board").dispatchEvent(event);
    },
    [name, bytes.toString("base64")],
  );

const seated = (page, words) =>
  page.waitForFunction(
    (name) => document.querySelector("[aria-label=White]")?.selectedOptions[0].text === name,
    words,
  );

test("build-web refuses what is not a net, and another's folder", () => {
  const refusal = (...words) => {
    const { status: code, stderr } = spawnSync(buildWeb, words, { encoding: "utf8" });
    assert.equal(code, 2);
    return stderr;
  };
  assert.match(refusal(join(folder, "bad"), join(root, "LICENSE")), /LICENSE: /);
  writeFileSync(join(folder, "index.html"), "mine");
  assert.match(refusal(folder), /index.html of its own/);
  assert.equal(readFileSync(join(folder, "index.html"), "utf8"), "mine");
});

test("all that the first move needs is under 1.5 MB", () => {
  const { first } = JSON.parse(readFileSync(join(folder, "plain/site.json")));
  assert.ok(first.includes("engine.wasm") && first.includes("nets/gomoku.safetensors"));
  const sizes = first
    .slice(1)
    .map((path) => gzipSync(readFileSync(join(folder, "plain", path))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1_500_000);
});

for (const kind of ["chromium", "firefox"]) {
  const siteTest = (name, site, body) =>
    test(`${kind}: ${name}`, async () => {
      const [browser, host] = [await launch[kind](), await staticHost(join(folder, site))];
      const faults = [];
      const visit = async (url = host.url) => {
        const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
        page.setDefaultTimeout(90_000);
        page.on("pageerror", (error) => faults.push(error.message));
        await page.goto(url);
        return page;
      };
      try {
        await body({ page: await visit(), host, visit });
        assert.deepEqual([...faults, ...host.strays], []);
      } finally {
        host.close();
        await browser.close();
      }
    });

  siteTest("a whole game, its review, and a link to it", "plain", async ({ page, host, visit }) => {
    await newGame(page, "gomoku", "net");
    await clickAll(page, "h8");
    await stones(page, 2);
    await press(page, "Hint");
    await page.locator(".candidate.best").waitFor();
    await loseByClicking(page);
    const count = await page.locator("[data-stone]").count();
    await press(page, "Review");
    await page.locator(`.series[data-samples="${count}"]`).waitFor();
    await page.locator(".mistake").first().waitFor();
    for (let step = 0; step < 3; ++step) await press(page, "Previous move");
    await stones(page, count - 3);
    await page.locator(".candidate.best").waitFor();
    await press(page, "Link");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.ok(link.startsWith(`${host.url}#`));
    const friend = await visit(link);
    await status(friend, `Move ${count - 3} of ${count}`);
    await stones(friend, count - 3);
  });

  siteTest("an opening rule, a clock and a study", "plain", async ({ page }) => {
    await playSwap2OnTheClock(page);
    await studyAndSolve(page);
  });

  siteTest(
    "after the first visit it plays if the host fails, hangs or has gone",
    "plain",
    async ({ page, host }) => {
      await clickAll(page, "h8");
      await stones(page, 2);
      await page.evaluate(async () => {
        const { rest } = await (await fetch("site.json")).json();
        while (!(await caches.match(rest.at(-1)))) await new Promise((go) => setTimeout(go, 50));
      });
      async function comeBackAfter(change) {
        // Firefox reports a script that was still loading when its page was left.
        const [listener] = page.listeners("pageerror");
        await page.off("pageerror", listener).goto("about:blank");
        change();
        await page.on("pageerror", listener).goto(host.url);
        await stones(page, 2);
      }
      await comeBackAfter(() => (host.fault = (response) => response.writeHead(503).end("Busy")));
      const asked = [];
      await comeBackAfter(() => (host.fault = (response) => asked.push(response.req.url)));
      // Each file that waited for the host would add to the delay.
      assert.ok(!asked.some((url) => url.endsWith("/main.js")));
      await comeBackAfter(host.close);
      await newGame(page, "renju", "net");
      await clickAll(page, "h8");
      await stones(page, 2);
    },
  );

  siteTest("the shipped nets play Othello and Go", "plain", async ({ page }) => {
    await newGame(page, "othello", "net");
    await clickAll(page, "f5");
    await stones(page, 6);
    await newGame(page, "go", "net");
    await clickAll(page, "e5");
    await stones(page, 2);
  });

  siteTest("an engine that cannot be loaded is named", "torn", async ({ page }) => {
    await alert(page, /could not be loaded.*engine.wasm is damaged/);
  });

  siteTest(
    "two nets never have one name, and the picker names who plays",
    "plain",
    async ({ page }) => {
      const [older, newer] = [olderNet("gomoku"), join(root, "nets/gomoku.safetensors")];
      await status(page, "Black to move");
      await drop(page, "latest.safetensors", readFileSync(older));
      await seated(page, "latest");
      await paste(page, "h8i9");
      await stones(page, 2);
      await choose(page, "Analyst", "run:latest");
      await text(page, "Reviewed by latest.");
      await drop(page, "latest.safetensors", readFileSync(newer));
      await alert(page, "Another net has the name latest, so this one is latest (2).");
      await seated(page, "latest (2)");
      await page.reload();
      await seated(page, "latest (2)");
      await assertPlays(page, { run: "latest" }, older, "gomoku");
      await assertPlays(page, { run: "latest (2)" }, newer, "gomoku");
      await drop(page, "latest.safetensors", readFileSync(older));
      await seated(page, "latest");

      // The rest is slow, and alike in all browsers.
      if (kind !== "chromium") return;
      // Nets for another game push both out, and none of them is seated.
      await choose(page, "Thinking time", "100");
      await clickAll(page, "h8");
      await stones(page, 2);
      for (let count = 1; count <= 8; ++count) {
        await drop(page, `six-${count}.safetensors`, readFileSync(olderNet("connect6")));
        await press(page, "Cancel");
      }
      await seated(page, "Full strength");
      await drop(page, "latest.safetensors", readFileSync(newer));
      await seated(page, "latest (2)");
    },
  );

  siteTest("a dropped net plays, and outlasts a reload", "plain", async ({ page }) => {
    await status(page, "Black to move");
    await drop(page, "torn.safetensors", readFileSync(olderNet("gomoku")).subarray(0, 5000));
    await page.getByRole("alert").filter({ hasText: "torn.safetensors: " }).waitFor();
    const name = "<b>mine 碁";
    await drop(page, `${name}.safetensors`, readFileSync(olderNet("gomoku")));
    await seated(page, name);
    await choose(page, "Thinking time", "100");
    await clickAll(page, "h8");
    await stones(page, 2);
    await page.reload();
    await seated(page, name);
    await assertPlays(page, { run: name }, olderNet("gomoku"), "gomoku");
    await assertPlays(page, {}, "net", "gomoku");

    await drop(page, "six.safetensors", readFileSync(olderNet("connect6")));
    await press(page, "Start");
    await status(page, "Connect6");
    await seated(page, "six");
  });

  siteTest("a site that is built with a net begins against it", "own", async ({ page }) => {
    await status(page, "Renju");
    await seated(page, "renju");
    await assertPlays(page, { run: "renju" }, olderNet("renju"), "renju");
    await drop(page, "renju.safetensors", readFileSync(join(root, "nets/renju.safetensors")));
    await seated(page, "renju (2)");
    await choose(page, "White", "custom");
    await page.getByLabel("White, with options").fill("net,nodez=");
    await page.keyboard.type("9");
    await page.keyboard.press("Enter");
    await alert(page, /It is still alphabeta,level=4.*nodez/);
  });
}
