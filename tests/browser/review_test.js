import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./harness.js";
import { clickAll, press, status, stones } from "./steps.js";

const markup = "<img src=x onerror=alert(1)>";
// White ignores an open three with the sixth move.
const record = `\uFEFF(;GM[4]SZ[15]RU[Freestyle]PB[${markup}]PW[碁]C[<b>close</b>]\r\n;B[hh];W[hi];B[ih];W[ii];B[gh];W[aa];B[jh];W[kh];B[fh])`;

pageTest("a record is opened, judged, stepped through, varied and saved", async (page) => {
  await page.getByRole("link", { name: "Review" }).click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a game.sgf", mimeType: "text/plain", buffer: Buffer.from(record) });
  await status(page, "Black wins");
  await stones(page, 9);
  await page.getByText(`${markup} – 碁`).waitFor();
  await page.getByText("<b>close</b>").waitFor();
  assert.equal(await page.locator("main img, main b").count(), 0);
  await page.locator('.series[data-samples="9"]').waitFor();
  await page.locator(".mistake", { hasText: "a15" }).click();
  await page.getByText("White's a15 is a mistake").waitFor();

  await page.keyboard.press("ArrowLeft");
  await stones(page, 5);
  await clickAll(page, "j8");
  await status(page, "Variation");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save SGF")]);
  assert.match(readFileSync(await saved.path(), "utf8"), /PW\[碁\].*;B\[gh\];W\[jh\]\)/);
  await press(page, "Back to the game");
  await status(page, "Move 5 of 9");
});

pageTest("pasted moves are read, and bad ones are named", async (page) => {
  await page.getByRole("link", { name: "Review" }).click();
  await press(page, "Paste…");
  await page.getByLabel("Record", { exact: true }).fill("H8, i9, h8");
  await press(page, "Open");
  await page.getByRole("alert").filter({ hasText: "move 3" }).waitFor();
  await page.getByLabel("Record", { exact: true }).fill("H8, i9, j10");
  await press(page, "Open");
  await stones(page, 3);
  await page.locator(".candidate.best").waitFor();
});

pageTest("a link holds set-up stones, and a bad one is named", async (page) => {
  await page.getByRole("link", { name: "Review" }).click();
  await press(page, "Paste…");
  await page.getByLabel("Record", { exact: true }).fill("(;GM[4]SZ[9]AB[aa][bb]AW[cc]PL[W];W[dd])");
  await press(page, "Open");
  await stones(page, 4);
  await press(page, "Link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await press(page, "Cancel");
  await page.goto(link.replace("d6", "d6e5e4"));
  await stones(page, 6);
  await status(page, "Black to move");
  await page.goto(link.replace("d6", "d6d6"));
  await page.getByRole("alert").filter({ hasText: "The link cannot be opened: move 2" }).waitFor();
  await stones(page, 6);
});
