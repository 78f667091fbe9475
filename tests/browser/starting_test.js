// Tests loading the page, and choosing a player with options.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { folder, pageTest } from "./harness.js";
import { alert, choose, clickAll, press, status, stones } from "./steps.js";

test("a server on another port says that the browser's games are not there", async () => {
  const server = spawn(process.env.TENGEN_PROGRAM, ["serve", "--port", "0"], { cwd: folder });
  server.stderr.once("data", () => server.kill());
  assert.match((await server.stderr.toArray()).join(""), /stores games by address and port.*8015/);
});

pageTest("a file that fails to load once is fetched again", async (page) => {
  await status(page, "Black to move");
  for (const file of ["chart.js", "board.css"]) {
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await Promise.all([page.waitForResponse(`**/${file}`), page.reload({ waitUntil: "commit" })]);
    await status(page, "Black to move");
  }
});

pageTest("a page that cannot be loaded says so, and can be tried again", async (page) => {
  await status(page, "Black to move");
  let tries = 0;
  await page.route("**/words.js", (route) => ++tries && route.abort());
  const retried = page.waitForEvent("requestfailed", () => tries === 2);
  await Promise.all([retried, page.reload({ waitUntil: "commit" })]);
  await alert(page, "The page could not be loaded.");
  await page.unrouteAll();
  await press(page, "Try again");
  await status(page, "Black to move");
  assert.equal(tries, 2);
});

pageTest("a new game starts with the player that was typed, or says why not", async (page) => {
  await press(page, "New game");
  await choose(page, "Opponent", "custom");
  const field = page.getByLabel("Opponent, with options");
  for (const [typed, reason] of [
    ["alphabta,level=2", /alphabta.*alphabeta/],
    ["", "name one of"],
    ["ladder,levle=3", "levle"],
    ["perfect", "16"],
  ]) {
    await field.fill(typed);
    await press(page, "Start");
    await page.getByRole("dialog").getByRole("alert").filter({ hasText: reason }).waitFor();
    assert.equal(await field.inputValue(), typed);
  }
  await field.fill(" Ladder, level=3");
  await choose(page, "Game", "standard");
  await press(page, "Start");
  await status(page, "Standard");
  await clickAll(page, "h8");
  await stones(page, 2);
  await page.reload();
  assert.equal(await page.getByLabel("White, with options").inputValue(), "ladder,level=3");
});

pageTest("during a game a mistyped player changes nothing", async (page) => {
  await choose(page, "White", "custom");
  const field = page.getByLabel("White, with options");
  await field.fill("randon");
  await field.press("Enter");
  await alert(page, /It is still alphabeta,level=4\..*randon/);
  await clickAll(page, "h8");
  await stones(page, 2);
  await field.fill("Hard");
  const seated = page.waitForResponse(/api\/session/);
  await field.press("Enter");
  assert.equal((await (await seated).json()).state.seats[1].name, "Hard");
  assert.equal(await page.getByRole("alert").count(), 0);
});
