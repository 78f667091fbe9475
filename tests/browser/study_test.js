// Tests links, game files and reviews in the study. Some tests supply the review's results.
import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import {
  alert,
  choose,
  clickAll,
  openFile,
  paste,
  press,
  saved,
  savedEntries,
  status,
  stones,
  text,
} from "./steps.js";

const lines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join("");
const answer = (page, route, objects) =>
  page.route(`**/api/${route}*`, (request) => request.fulfill({ body: lines(objects) }));
const judged = (number, color, move, more = {}) => ({
  ...{ number, color, move, best: move, mistake: false },
  ...{ win_chance: 0.5, best_win_chance: 0.5, black_win_chance: 0.5 },
  ...more,
});

/** Runs a test without searches, which would only slow it. */
const studyTest = (name, body) =>
  pageTest(name, async (page) => {
    await answer(page, "think", []);
    await answer(page, "review", []);
    await body(page);
  });

async function followOwnLink(page) {
  await press(page, "Link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await press(page, "Cancel");
  await paste(page, "a1");
  await status(page, "Move 1 of 1");
  await page.goto(link);
}

studyTest("a link keeps the opening's length, and stones set up along the way", async (page) => {
  await paste(page, "(;XO[2];B[aa];W[hh];B[ih])");
  await stones(page, 3);
  const openings = [];
  await page.route("**/api/review*", (route) => {
    openings.push(route.request().postDataJSON().opening);
    return route.fulfill({ body: lines([judged(1, "black", "a15")]) });
  });
  await followOwnLink(page);
  await status(page, "Move 3 of 3");
  await text(page, "Reviewed by");
  assert.equal(openings.at(-1), 2);

  await paste(page, "(;RU[0];B[hh];W[ig];AB[aa][ab]AE[ig];W[cc];B[dd])");
  await stones(page, 5);
  await page.locator(".moves button", { hasText: "i9" }).click();
  await stones(page, 2);
  await followOwnLink(page);
  await status(page, "Move 2 of 4");
  await page.locator('[data-stone="i9"]').waitFor();
  await press(page, "Last position");
  await stones(page, 5);
});

studyTest("a mistake is retried with the stones that were set up before it", async (page) => {
  await answer(page, "review", [judged(1, "white", "c13", { best: "a13", mistake: true })]);
  for (const setup of ["AB[aa][ab];", "AB[aa][ab][ad]"]) {
    await paste(page, `(;RU[0];B[hh];W[ig];${setup}W[cc])`);
    const before = setup.endsWith(";") ? 4 : 5;
    await stones(page, before + 1);
    await press(page, "Retry my mistakes");
    await stones(page, before);
    await clickAll(page, "a13");
    await text(page, "Right: a13");
    await page.locator('[data-stone="a13"] .white').waitFor();
    await stones(page, before + 1);
    await press(page, "Stop retrying");
  }
  await press(page, "Retry my mistakes");
  await stones(page, 5);
  await page.goto(`${page.url()}?moves=h8h7`);
  await stones(page, 2);
  for (let frame = 0; frame < 2; ++frame)
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  assert.doesNotMatch(await page.locator("#notice").textContent(), /ResizeObserver/);
});

studyTest("notes are found when their file is opened again, or has grown", async (page) => {
  const comment = page.getByLabel("Comment");
  await openFile(page, "games.txt", "h8i9\ng7g8g9");
  await stones(page, 2);
  await comment.fill("mine");
  await openFile(page, "games.txt", "a1a2a3a4\nh8i9\ng7g8g9");
  await stones(page, 4);
  assert.equal(await comment.inputValue(), "");
  await choose(page, "Games in the file", "2");
  await stones(page, 2);
  assert.equal(await comment.inputValue(), "mine");

  // The studies are rewritten in the form that earlier releases stored.
  await page.getByRole("link", { name: "Play" }).click();
  await savedEntries(page, { extra: { file: "1-2", number: 1 } });
  await page.reload();
  await openFile(page, "other.txt", "b1b2b3\nc1c2");
  await stones(page, 3);
  assert.equal(await comment.inputValue(), "");
  await openFile(page, "games.txt", "h8i9\ng7g8g9");
  await stones(page, 2);
  assert.equal(await comment.inputValue(), "mine");
});

const annAndBob = (moves, facts = "") => `(;PB[Ann]PW[Bob]${facts};B[hh];W[ii]${moves})`;
const commentIs = (page, words) =>
  page.waitForFunction(
    (wanted) => document.querySelector("[aria-label=Comment]").value === wanted,
    words,
  );

studyTest("notes follow a game between files and rules, but hide no change to it", async (page) => {
  const game = annAndBob(";B[jj]");
  await openFile(page, "one.sgf", game);
  await stones(page, 3);
  await page.getByLabel("Comment").fill("mine");
  await openFile(page, "two.sgf", `(;B[aa])${game}`);
  await stones(page, 1);
  await choose(page, "Games in the file", "2");
  await commentIs(page, "mine");
  await press(page, "Open without my notes");
  await commentIs(page, "");
  await press(page, "Paste…");
  await page.getByLabel("Record", { exact: true }).fill(game);
  await choose(page, "Read as", "renju");
  await press(page, "Open");
  await status(page, "Renju");
  await commentIs(page, "mine");
  await openFile(page, "one.sgf", annAndBob(";B[jj]C[theirs]"));
  await alert(page, "Your notes on another version");
  await commentIs(page, "theirs");
});

studyTest("a study from before fingerprints is found by the file's line in it", async (page) => {
  await paste(page, annAndBob("(;B[aa];W[bb]C[mine])(;B[jj];W[kk])"));
  await stones(page, 4);
  await page.getByRole("link", { name: "Play" }).click();
  await savedEntries(page, { revision: 2, extra: { file: "1-2", number: 7 } });
  await page.reload();
  await openFile(page, "new.sgf", `${annAndBob(";B[jj]C[theirs]")}(;B[aa])`);
  await alert(page, "The file has comments or variations that it lacks");
  await commentIs(page, "mine");
  await press(page, "Open without my notes");
  await commentIs(page, "theirs");
  await openFile(page, "old.sgf", annAndBob(";B[jj]"));
  await commentIs(page, "mine");
});

studyTest("a game with a later set-up opens at a position, and gains nothing", async (page) => {
  const later = ";B[jj];W[aa];AB[oo];W[ab];B[ac];W[ad];B[ae]";
  await paste(page, `(;B[hh];W[ii];B[jj])${annAndBob(later)}${annAndBob(";B[jj];W[aa];AB[oo]")}`);
  await stones(page, 3);
  await page.getByLabel("With this position").check();
  await page.getByLabel("Player or event").fill("Ann");
  await page.getByRole("option", { name: "Open one of 2 games" }).waitFor({ state: "attached" });
  await choose(page, "Games in the file", "2");
  await status(page, "Move 3 of 8");
  await page.getByLabel("Comment").fill("mine");
  await choose(page, "Games in the file", "3");
  await status(page, "Move 3 of 4");
  await choose(page, "Games in the file", "2");
  await status(page, "Move 3 of 8");
  const { content } = await saved(page, () => press(page, "Save SGF"));
  assert.match(`${content}`, /^\([^(]*B\[jj\]C\[mine\][^(]*$/);
});

studyTest("quick clicks walk the explorer's line and delete moves, but no notes", async (page) => {
  await paste(page, "(;B[hh]C[theirs];W[ii];B[jj];W[kk])(;B[hh];W[ii];B[jj];W[kk])");
  await stones(page, 4);
  await press(page, "First position");
  const top = page.locator(".explored button").first();
  for (const clickCount of [1, 2]) {
    await text(page, "2 of its 2 games reach");
    await top.filter({ hasText: clickCount === 1 ? "h8" : /[gi][79]/ }).hover();
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await stones(page, clickCount);
  }
  await paste(page, "(;B[aa];W[bb]C[theirs];B[cc];W[dd])");
  await stones(page, 4);
  const remove = page.getByRole("button", { name: "Delete move" });
  for (const clickCount of [1, 2, 3]) {
    await remove.dispatchEvent("click", { detail: clickCount });
  }
  await text(page, "with its notes and all that follows");
  await stones(page, 2);
});

studyTest("Review catches up with another tab when it is entered", async (page) => {
  await paste(page, "h8 i9");
  await stones(page, 2);
  await page.getByRole("link", { name: "Play" }).click();
  const other = await page.context().newPage();
  await answer(other, "think", []);
  await answer(other, "review", []);
  await other.goto(page.url().replace("#play", "#review"));
  await clickAll(other, "a1");
  await stones(other, 3);
  await page.getByRole("link", { name: "Review" }).click();
  await stones(page, 3);
});

studyTest(
  "other rules are for the games of a file that state none and allow them",
  async (page) => {
    await paste(page, "(;B[hh])(;RU[1];B[hh];W[ig])(;B[hh];W[ig];B[aa])(;B[hh];W[gg];B[bb])");
    await text(page, "3 of its 4 games reach");
    await choose(page, "Rules", "connect6");
    await text(page, "1 of its 4 games reach");
    await choose(page, "Rules", "renju");
    await text(page, "3 of its 4 games reach");
    await page.reload();
    await choose(page, "Games in the file", "2");
    await status(page, /Standard.*Move 2 of 2/);
    await choose(page, "Games in the file", "3");
    await status(page, /Renju.*Move 3 of 3/);

    // Earlier releases stored the file in this form after a change of rules.
    await page.evaluate(async () => {
      const { openFile, keepFile } = await import("./saved_games.js");
      const { bytes, name, id } = await openFile();
      await keepFile({ bytes, name, id, game: "caro" });
    });
    await page.reload();
    await choose(page, "Games in the file", "2");
    await status(page, /Standard.*Move 2 of 2/);
    await choose(page, "Games in the file", "4");
    await status(page, /Caro.*Move 3 of 3/);
  },
);

studyTest("a game opens at the position it was chosen for, and keeps its result", async (page) => {
  await paste(page, "(;B[hh];W[ig])(;PB[Иванов]RE[B+Resign];B[hh];W[gg];B[aa];W[bb])");
  await stones(page, 2);
  await page.getByLabel("With this position").check();
  await page.getByLabel("Player or event").fill("ИВАН");
  await page.getByRole("option", { name: "Open one of 1 games" }).waitFor({ state: "attached" });
  await choose(page, "Games in the file", "2");
  await status(page, "Move 2 of 4");
  await clickAll(page, "o1");
  await status(page, "Variation");
  await press(page, "Make main line");
  await text(page, "Иванов – ?. Unfinished");
  await press(page, "Next variation");
  await status(page, "Variation");
  await press(page, "Make main line");
  await page.locator("div.name", { hasText: "Black wins by resignation, 4 moves" }).waitFor();
});

pageTest("several lines are marked, and a game without a net is analysed in one", async (page) => {
  await answer(page, "review", []);
  const candidate = (move, multipv) => ({
    move,
    multipv,
    visits: 9,
    value: 0,
    line: [move],
    result: "unknown",
  });
  const candidates = [candidate("h8", 1), candidate("g7", 2), candidate("a1")];
  await answer(page, "think", [{ best: ["h8"], value: 0, nodes: 27, candidates, policy: {} }]);
  await page.getByRole("link", { name: "Review" }).click();
  await choose(page, "Lines", "3");
  await page.getByRole("cell", { name: "2. g7" }).waitFor();
  await page.getByRole("cell", { name: "a1", exact: true }).waitFor();
  await page.unroute("**/api/think*");
  await page.goto(`${page.url()}?game=tictactoe&moves=b2`);
  await text(page, "Only a net can search several lines");
  await page.getByRole("cell", { name: "draw" }).first().waitFor();
  assert.equal(await page.getByLabel("Lines").inputValue(), "3");
});

studyTest("a review spares a position that was lost, and shows the forced win", async (page) => {
  await page.unroute("**/api/review*");
  await paste(page, "(;GM[4]SZ[15]AB[hh][ih][jh]AW[cc][cd][ce]PL[W];W[oo];B[gh];W[fh];B[kh])");
  await text(page, "Reviewed by");
  await page.reload();
  await page.locator(".mistake").click();
  await text(page, "White's o1 is a mistake, and allows a forced win");
  await press(page, "Show the win");
  await stones(page, 8);
  await press(page, "Last position");
  await stones(page, 10);
});
