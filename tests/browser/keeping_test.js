// Tests that nothing that a visitor has played or written is lost, and nothing stale is shown.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { after } from "node:test";
import { folder, pageTest } from "./harness.js";
import { staticHost } from "./static_host.js";
import {
  alert,
  choose,
  clickAll,
  newGame,
  openFile,
  paste,
  press,
  saved,
  savedEntries,
  status,
  stones,
  text,
} from "./steps.js";

async function begin(page, points) {
  await newGame(page, "gomoku", "human");
  await clickAll(page, points);
  await stones(page, points.split(" ").length);
}

async function openSavedGame(page, title) {
  await press(page, "Games…");
  await page.getByRole("dialog").getByRole("button", { name: title }).click();
}

pageTest("a rematch asks first, and the game stays saved", async (page) => {
  await begin(page, "h8 i9 j10");
  await press(page, "Rematch");
  await press(page, "Cancel");
  await stones(page, 3);
  await press(page, "Rematch");
  await press(page, "Start");
  await stones(page, 0);
  await openSavedGame(page, /3 moves/);
  await stones(page, 3);
});

pageTest("resigning or playing at an earlier move keeps the later ones", async (page) => {
  await begin(page, "h8 i9 j10");
  await page.locator(".moves button").first().click();
  await stones(page, 1);
  await press(page, "Resign");
  await status(page, "White resigns");
  const { name, content } = await saved(page, () => press(page, "Save"));
  assert.match(name, /^gomoku-Person-Person-\d{4}-.*\.sgf$/);
  assert.match(`${content}`, /RE\[B\+Resign\];B\[hh\];W\[ig\];B\[jf\]\)/);
  for (const key of "UU") await page.keyboard.press(key);
  await stones(page, 2);
  await clickAll(page, "a1");
  await page.getByRole("group", { name: "Instead" }).getByRole("button", { name: "j10" }).waitFor();
});

pageTest("an older tab never overwrites a newer game", async (older) => {
  await begin(older, "h8");
  const newer = await older.context().newPage();
  await newer.goto(older.url());
  await stones(newer, 1);
  await clickAll(newer, "a1 a2");
  await stones(newer, 3);
  await press(older, "Undo");
  await stones(older, 0);
  await newer.reload();
  await stones(newer, 3);
  await clickAll(older, "b1");
  await alert(older, "Both are kept");
  await newer.reload();
  await stones(newer, 3);
  await older.reload();
  await older.locator('[data-stone="b1"]').waitFor();
});

pageTest("failed requests lose nothing, at load or later", async (page) => {
  await begin(page, "h8 i9");
  await page.route("**/api/session*", (route) => route.abort(), { times: 1 });
  await page.reload();
  await stones(page, 2);
  await page.route("**/api/open*", (route) => route.abort());
  await page.reload();
  await alert(page, "still under Games");
  await stones(page, 0);
  await page.unrouteAll();
  await page.reload();
  await stones(page, 2);
  // The server takes the move, but its answer is lost.
  await page.route("**/api/session*", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await clickAll(page, "a1");
  await alert(page, "does not answer");
  await clickAll(page, "b1");
  await page.locator('[data-stone="b1"] .black').waitFor();
  await stones(page, 3);
  // The server answers as it would after a restart.
  await page.route("**/api/session*", (route) => route.fulfill({ json: { expired: true } }), {
    times: 1,
  });
  await clickAll(page, "c1");
  await stones(page, 4);
});

pageTest("a reload in the engine's turn resumes it", async (page) => {
  await newGame(page, "gomoku", "net");
  await choose(page, "Thinking time", "30000");
  await clickAll(page, "h8");
  await page.locator(".candidate.best").waitFor();
  await page.reload();
  await status(page, "White is thinking");
  await press(page, "Stop");
  await stones(page, 2);
});

pageTest(
  "a reload keeps a file's other games, and rules are chosen for one file only",
  async (page) => {
    await openFile(page, "two.txt", "h8i9\ng7g8g9");
    await stones(page, 2);
    await page.reload();
    await choose(page, "Games in the file", "2");
    await stones(page, 3);
    await openFile(page, "one.txt", "a1");
    await stones(page, 1);
    await choose(page, "Rules", "renju");
    await status(page, "Renju");
    await stones(page, 1);
    await openFile(page, "next.txt", "a1a2");
    await status(page, "Gomoku, 15×15 (assumed)");
  },
);

pageTest("a review that is cut short says so, and names its analyst", async (page) => {
  const last = { number: 3, color: "black", move: "j10", best: "j10", black_win_chance: 0.5 };
  await page.route(
    "**/api/review*",
    (route) => route.fulfill({ body: `${JSON.stringify(last)}\n` }),
    { times: 1 },
  );
  await openFile(page, "a.txt", "h8i9j10");
  await text(page, "Unfinished: Full strength has judged 1 of 3 moves.");
  await choose(page, "Analyst", "alphabeta");
  await text(page, "Reviewed by Alpha-beta.");
  await text(page, "Analysis: Alpha-beta");
});

pageTest("the first release's game and review are taken over", async (page) => {
  await page.evaluate(() => {
    const line = { game: "renju", moves: ["h8", "i9", "j10"] };
    const seats = { black: { player: "human" }, white: { player: "medium" } };
    const rest = {
      seconds: { black: 65, white: 1 },
      milliseconds: 300,
      resigned: null,
      paused: false,
    };
    localStorage.setItem("tengen.1.match", JSON.stringify({ line, cursor: 2, seats, ...rest }));
    const record = { game: "renju", moves: ["h8", "a1"], black: "Ann" };
    localStorage.setItem(
      "tengen.1.review",
      JSON.stringify({ record, line, cursor: 3, analyst: { player: "full" } }),
    );
  });
  await page.reload();
  await stones(page, 2);
  assert.equal(await page.getByLabel("White", { exact: true }).inputValue(), "medium");
  await text(page, /^1:[0-3]\d$/);
  await press(page, "Redo");
  await page.locator('[data-stone="j10"]').waitFor();
  await page.getByRole("link", { name: "Review" }).click();
  await status(page, "Variation, move 3");
  await text(page, "Ann – ?");
});

pageTest(
  "a comment stays with its move, through a slow or absent server and a reload",
  async (page) => {
    await paste(page, "(;SZ[15];B[hh]C[first];W[ig]C[second])");
    await stones(page, 2);
    const comment = page.getByLabel("Comment");
    let open;
    const gate = new Promise((resolve) => (open = resolve));
    await page.route("**/api/session*", (route) => gate.then(() => route.continue()), { times: 1 });
    await press(page, "Previous move");
    await comment.fill("second thoughts");
    open();
    await stones(page, 1);
    assert.equal(await comment.inputValue(), "first");
    await press(page, "Next move");
    await stones(page, 2);
    await press(page, "Previous move");
    await stones(page, 1);
    await page.route("**/api/session*", (route) => route.abort());
    await comment.fill("offline");
    await alert(page, "does not answer");
    await page.unrouteAll();
    await page.reload();
    const { content } = await saved(page, () => press(page, "Save SGF"));
    assert.match(`${content}`, /B\[hh\]C\[offline\];W\[ig\]C\[second thoughts\]/);
  },
);

pageTest(
  "a link's game and the notes on a file's game are there when one returns",
  async (page) => {
    await page.goto(`${page.url()}#review?game=connect6&moves=j10k11l12k10a1&at=4`);
    await stones(page, 4);
    await page.reload();
    await status(page, "Move 4 of 5");
    await press(page, "Set up…");
    await press(page, "Done");
    await status(page, /Black to place one stone.*Move 1 of 1/);
    await openFile(page, "two.txt", "h8i9\ng7g8g9");
    await stones(page, 2);
    await page.getByLabel("Comment").fill("mine");
    await choose(page, "Games in the file", "2");
    await stones(page, 3);
    await choose(page, "Games in the file", "1");
    await stones(page, 2);
    assert.equal(await page.getByLabel("Comment").inputValue(), "mine");
  },
);

pageTest("a double click opens one dialog, starts one game and deletes none", async (page) => {
  const named = (name) => page.getByRole("button", { name, exact: true });
  // These clicks are like those of a key, or of a touch screen that does not count its clicks.
  const pressTwice = (name) =>
    named(name).evaluate((element) => [element.click(), element.click()]);
  await begin(page, "h8 i9");
  await named("New game").dblclick();
  await pressTwice("Start");
  await stones(page, 0);
  await pressTwice("New game");
  // The second click falls on the board, once the dialog has gone.
  await named("Cancel").hover();
  assert.equal(await page.locator("dialog").count(), 1);
  await page.mouse.down();
  await page.mouse.up();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await clickAll(page, "a1 a2 a3");
  await page.locator('[data-stone="a3"]').waitFor();
  await stones(page, 3);
  await named("Undo").dblclick();
  await stones(page, 1);
  await named("Games…").dblclick();
  await named("Delete").last().dblclick({ delay: 20 });
  await named("Sure?").waitFor();
  assert.equal(await page.locator("dialog").count(), 1);
  // This Enter has been held down since before the question appeared.
  await page.locator("dialog").evaluate((dialog) => dialog.ownerDocument.activeElement.blur());
  await page.keyboard.down("Enter");
  await named("Sure?").and(page.locator(":enabled")).focus();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal((await savedEntries(page)).length, 2);
  await press(page, "Sure?");
  await named("Sure?").waitFor({ state: "detached" });
  assert.equal((await savedEntries(page)).length, 1);
});

pageTest("the browser is asked to persist its storage once there is a game", async (page) => {
  await status(page, "Black to move");
  await page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked > 0;
  });
  await begin(page, "h8 i9");
  assert.equal(await page.evaluate(() => window.asked), 1);
});

const site = `${folder}/site`;
mkdirSync(site);
copyFileSync(
  new URL("../../frontends/standalone/workers/service_worker.js", import.meta.url),
  `${site}/worker.js`,
);
function writeSite(files) {
  for (const [name, content] of Object.entries(files)) writeFileSync(`${site}/${name}`, content);
}
writeSite({
  "index.html": '<script type="module" src="main.js"></script>',
  "main.js": 'navigator.serviceWorker.register("worker.js");',
  "site.json": JSON.stringify({ first: ["./", "main.js"], rest: [] }),
});
const host = await staticHost(site);
after(host.close);

pageTest(
  "a short visit to a site that was built again keeps its new files",
  async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    writeSite({
      "main.js": 'import "./new.js";',
      "new.js": 'import "./newer.js";',
      "newer.js": 'document.body.append("Built again");',
    });
    // The host tells files apart by the second.
    utimesSync(`${site}/main.js`, 1, 1);
    await page.reload();
    await text(page, "Built again");
    host.close();
    await page.reload();
    await text(page, "Built again");
  },
  { url: host.url },
);
