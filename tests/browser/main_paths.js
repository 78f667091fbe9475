// The main user flows, which every browser and screen must support. `touch` taps for clicks.
import assert from "node:assert/strict";
import { choose, newGame, paste, point, press, status, stones, text } from "./steps.js";

const place = async (page, points, touch) => {
  for (const name of points.split(" ")) await point(page, name)[touch ? "tap" : "click"]();
};

export async function playSwap2OnTheClock(page, touch = false) {
  await newGame(page, "standard", "expert", {
    "Opening rule": "swap2",
    Minutes: "1",
    Increment: "2",
  });
  await status(page, "place stone 1");
  await place(page, "h8 a1 i8", touch);
  await status(page, "White to move");
  assert.equal(await page.getByLabel("White", { exact: true }).inputValue(), "human");
  await place(page, "h9", touch);
  await stones(page, 5);
  await page.reload();
  await stones(page, 5);
  assert.match(await page.locator(".clock").last().innerText(), /^(1:0\d|0:[2-5]\d)$/);
}

export async function studyAndSolve(page, touch = false) {
  await paste(page, "(;RE[B+];B[hh];W[ig];B[ih];W[aa])(;RE[W+];B[hh];W[gg])");
  await stones(page, 4);
  await press(page, "First position");
  await place(page, "h8", touch);
  await page.getByRole("row", { name: /^i9 2 50% 50%/ }).waitFor();
  await place(page, "a1 i8 a2 j8 a4", touch);
  await status(page, "Variation, move 6");
  await page.getByLabel("Comment").fill("Lost.");
  // The mark goes on this candidate, whose line must not hide it.
  await page.locator(".candidate.best").waitFor();
  await choose(page, "A click on the board", "triangle");
  await place(page, "g8", touch);
  await page.locator(".shape").waitFor();
  await press(page, "Solve");
  await text(page, /Black wins by force, in 3 by this line. Step/);
  await press(page, "Last position");
  await status(page, "Black wins");
  await page.reload();
  await stones(page, 9);
  for (let step = 0; step < 3; ++step) await press(page, "Previous move");
  await page.locator(".shape").waitFor();
  assert.equal(await page.getByLabel("Comment").inputValue(), "Lost.");
  await choose(page, "Games in the file", "2");
  await stones(page, 2);
}
