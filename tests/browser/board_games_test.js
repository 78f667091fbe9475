// Games that flip, capture, pass and move pieces. TENGEN_PICTURES names a folder for screenshots.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pageTest, serve } from "./harness.js";
import { choose, clickAll, newGame, point, press, status, stones, text } from "./steps.js";

const pictures = process.env.TENGEN_PICTURES;
const picture = (page, name) =>
  pictures && page.screenshot({ path: join(pictures, `${name}.png`) });
const pass = (page) => page.getByRole("button", { name: "Pass", exact: true });

/** Runs `action`, and waits for the move list to go to another move. */
async function move(page, action) {
  const current = ".moves [aria-current=true]";
  const [before] = await page.locator(current).allTextContents();
  await action();
  await page.waitForFunction(
    ([current, before]) => document.querySelector(current)?.textContent !== before,
    [current, before],
  );
}

/** Engines do not move after an undo until they are asked to. */
async function handOver(page, player) {
  for (const color of ["Black", "White"]) await choose(page, color, player);
  await status(page, "Paused");
  await press(page, "Resume");
}

/** Clicks the first marked point, or passes, until the game is over. */
async function playMarkedMoves(page) {
  for (;;) {
    await status(page, /Black to move|Black must pass|wins|draw/);
    if (/wins|draw/.test(await page.getByRole("status").innerText())) return;
    const target = (await pass(page).isEnabled()) ? pass(page) : page.locator(".legal").first();
    await move(page, () => target.click({ force: true }));
  }
}

pageTest(
  "Othello has a1 at the top, flips, passes, undoes, and is played to its end",
  async (page) => {
    await newGame(page, "othello", "human");
    await stones(page, 4);
    assert.equal(await page.locator(".legal").count(), 4);
    const [first, last] = await Promise.all(
      ["a1", "a8"].map((name) => point(page, name).boundingBox()),
    );
    assert.ok(first.y < last.y);
    await clickAll(page, "d3 c3 b3 b2 f5 a3 a1 c1");
    await status(page, /Black must pass.*Black 8, White 4/);
    await picture(page, "othello-pass");
    await press(page, "Pass");
    await clickAll(page, "f6");
    await status(page, /Black to move.*Black 5, White 8/);
    await press(page, "Undo");
    await press(page, "Undo");
    await status(page, /Black must pass.*Black 8, White 4/);
    await choose(page, "White", "hard");
    await playMarkedMoves(page);
    await status(page, /wins by \d+/);
    await picture(page, "othello-end");
    await page.reload();
    await status(page, /wins by \d+/);
  },
);

pageTest("Go captures, refuses a ko, undoes, and ends with the score", async (page) => {
  await newGame(page, "go", "human");
  await clickAll(page, "c1 d1 b2 e2 c3 d3 g7 c2 d2");
  await status(page, /White to move.*Captures: Black 1/);
  await stones(page, 8);
  assert.equal(await page.locator(".forbidden").count(), 1);
  await picture(page, "go-ko");
  await press(page, "Pass");
  await status(page, "White passed");
  await press(page, "Undo");
  await press(page, "Undo");
  await page.locator('[data-stone="c2"]').waitFor();
  await handOver(page, "hard");
  await status(page, /wins by \d+\.5.*Area/);
  assert.ok((await page.locator(".territory").count()) > 0);
  await picture(page, "go-end");
  await press(page, "Review");
  await text(page, /is reviewing|Reviewed by/);
  await page.getByRole("button", { name: "First position" }).click();
  await status(page, "Move 0");
  await press(page, "Pass");
  await status(page, "Black passed");
  await picture(page, "go-review");
});

const plugin = join(dirname(process.env.TENGEN_PROGRAM), "libbreakthrough.so");
pageTest(
  "a piece moves by two clicks, captures, comes back by undo, and is in the link",
  async (page) => {
    await newGame(page, "plugin:breakthrough:6x6", "human");
    await stones(page, 24);
    await clickAll(page, "a2 b2");
    assert.equal(await page.locator(".legal").count(), 3);
    await picture(page, "breakthrough-lifted");
    for (const clicks of ["b3", "c5 c4", "b3 c4"]) await move(page, () => clickAll(page, clicks));
    await stones(page, 23);
    await press(page, "Undo");
    await stones(page, 24);
    await handOver(page, "easy");
    await status(page, /wins/);
    await picture(page, "breakthrough-end");
    await press(page, "Link");
    await page.goto(`${await page.getByLabel("Link", { exact: true }).inputValue()}&at=2`);
    await status(page, /Move 2 of \d\d/);
    await page.locator(".candidate .way").first().waitFor({ state: "attached" });
    await picture(page, "breakthrough-review");
  },
  { url: await serve("--game", `plugin:${plugin}`) },
);
