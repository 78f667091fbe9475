import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { folder, pageTest, tengen } from "./harness.js";
import { alert, choose, clickAll, newGame, press, saved, status, stones, text } from "./steps.js";

const train = (name, generations) =>
  tengen(
    "train",
    "tictactoe",
    "--threads",
    "1",
    "--out",
    `runs/${name}`,
    "--generations",
    generations,
  );

pageTest("charts grow during a run, whose checkpoints and games are a click away", async (page) => {
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByText("No runs yet").waitFor();
  const training = train("<i>live & 棋", "999999");
  const series = page.getByRole("img", { name: "Policy loss" }).locator(".series");
  const first = await series.getAttribute("data-samples");
  await series.and(page.locator(`:not([data-samples="${first}"])`)).waitFor();
  await page.getByRole("img", { name: "Elo" }).locator(".series").waitFor({ state: "attached" });
  assert.equal(training.exitCode, null);
  training.kill();

  await once(train("second", "2"), "exit");
  await series.nth(1).waitFor({ state: "attached" });
  await page.getByRole("checkbox", { name: "second" }).uncheck();
  assert.equal(await series.count(), 1);

  await page.getByText("Self-play games of <i>live & 棋").waitFor();
  await page.getByTitle(/^Game 2,/).click();
  await status(page, /Tic-tac-toe.*Move \d of \d/);
  await page.goBack();
  await page.getByTitle("Play generation 0", { exact: true }).click();
  await status(page, "Black to move");
  assert.equal(await page.getByLabel("White's checkpoint").inputValue(), "0");
  await clickAll(page, "b2");
  await stones(page, 2);
});

pageTest(
  "a comparison has its result and its runs by variant, and a shut-out is a bound",
  async (page) => {
    const words = `compare --game mnk:9x9x5 --vary learner.rate=0.02,0.00002 --seeds 2 --generations 1
    --games 2 --set selfplay.games=2 --set rating.every=1 --set rating.games=4
    --set rating.simulations=1 --out runs/rates`;
    const comparing = tengen(...words.split(/\s+/));
    const [printed, ended] = await Promise.all([
      comparing.stdout.toArray(),
      once(comparing, "exit"),
    ]);
    assert.deepEqual(ended, [0, null]);
    await page.getByRole("link", { name: "Runs" }).click();
    const variant = page.getByRole("checkbox", { name: "rates: learner.rate=0.00002" });
    await variant.waitFor();
    // A bare, untrained policy loses every game against the ladder.
    await page
      .locator(".short")
      .getByRole("cell", { name: /^under -?\d+$/ })
      .first()
      .waitFor();
    const result = page.locator(".card", { hasText: "Result of rates" });
    const lines = printed.join("").split("\n");
    await result.getByText(lines.find((line) => line.includes(" clearly "))).waitFor();
    for (const place of [1, 2]) {
      const [label, elo] = await result
        .getByRole("row")
        .nth(place)
        .getByRole("cell")
        .allInnerTexts();
      assert.deepEqual([label, elo], lines[place].split(/ {2,}/).slice(0, 2));
    }
    const ladder = page.getByRole("img", { name: "On the ladder" });
    assert.ok((await ladder.locator(".bound").count()) >= 4);

    const series = page.getByRole("img", { name: "Policy loss" }).locator(".series");
    const before = await series.count();
    await variant.uncheck();
    assert.equal(await series.count(), before - 2);
    assert.equal(await page.getByRole("checkbox", { name: /^seed/, checked: false }).count(), 2);
  },
);

pageTest("of many runs only the newest are fetched, and the others when ticked", async (page) => {
  await once(train("many-0", "2"), "exit");
  for (let copy = 1; copy <= 9; copy++)
    cpSync(`${folder}/runs/many-0`, `${folder}/runs/many-${copy}`, { recursive: true });
  const fetched = new Set();
  page.on("request", (request) => request.url().includes("/history") && fetched.add(request.url()));
  await page.getByRole("link", { name: "Runs" }).click();
  const series = page.getByRole("img", { name: "Policy loss" }).locator(".series");
  await series.nth(7).waitFor({ state: "attached" });
  assert.equal(fetched.size, 8);
  const before = await series.count();
  const name = await page
    .getByRole("checkbox", { name: /^many/, checked: false })
    .first()
    .evaluate((box) => box.parentElement.textContent);
  await page.getByRole("checkbox", { name }).check();
  await series.nth(before).waitFor({ state: "attached" });
  assert.equal(fetched.size, 9);

  const boxes = page.getByRole("checkbox", { name: /^many/ });
  for (const box of await boxes.all()) await box.check();
  await boxes.first().uncheck();
  await boxes.first().check();
  const swatches = page.locator("label:has(:checked):not(.seed) .swatch");
  const colors = await swatches.evaluateAll((all) => all.map(({ style }) => style.background));
  assert.ok(colors.length >= 10 && colors.every(Boolean));
  assert.equal(new Set(colors).size, colors.length);
  await page.waitForFunction((count) => {
    const lines = document.querySelectorAll('[aria-label="Policy loss"] .series path');
    return new Set([...lines].map((line) => line.getAttribute("stroke"))).size === count;
  }, colors.length);
});

pageTest(
  "a run keeps its colour, a chart is saved whole, and nothing stale is played",
  async (page) => {
    await newGame(page, "gomoku", "human");
    await clickAll(page, "h8");
    await once(train("z", "3"), "exit");
    await page.getByRole("link", { name: "Runs" }).click();
    const row = page.getByRole("row", { name: /^z / });
    const color = () => row.locator(".swatch").evaluate((swatch) => swatch.style.background);
    const before = await color();
    cpSync(`${folder}/runs/z`, `${folder}/runs/a`, { recursive: true });
    await page.getByRole("row", { name: /^a / }).waitFor();
    assert.equal(await color(), before);
    const chart = page.locator(".card", { hasText: "Policy loss" });
    const { content } = await saved(page, () => chart.getByRole("button").click());
    for (const words of ["Policy loss", "Loss", "Training time", "z"])
      assert.ok(content.includes(`>${words}<`), words);

    await row.getByRole("button", { name: "More" }).click();
    await text(page, "Self-play games of z");
    assert.equal(await page.getByLabel("Generation").inputValue(), "3");
    rmSync(`${folder}/runs/z`, { recursive: true });
    await once(train("z", "1"), "exit");
    await row.filter({ hasText: "1 of 1" }).waitFor();
    await page.waitForFunction(
      () => document.querySelector("[aria-label=Generation]").value === "1",
    );

    await page.getByTitle("Play generation 1", { exact: true }).click();
    await text(page, "This game is not over");
    await press(page, "Start");
    await status(page, "Tic-tac-toe");
    rmSync(`${folder}/runs/z/nets/000001.safetensors`);
    await page.reload();
    await status(page, "Tic-tac-toe");
    await page
      .getByRole("option", { name: "Generation 1", selected: true })
      .waitFor({ state: "attached" });
    // The server holds the checkpoint only for this run, which it knows by its first net's time.
    utimesSync(`${folder}/runs/z/nets/000000.safetensors`, 1, 1);
    await page.reload();
    await alert(page, "z, generation 1 is no longer kept; z, generation 0 takes its place");
  },
);

/** Opens Runs, and returns a function that shows a run's checkpoints and games. */
async function visitRuns(page) {
  await page.getByRole("link", { name: "Runs" }).click();
  return async (name) => {
    await page
      .getByRole("row", { name: new RegExp(`^${name} `) })
      .getByRole("button", { name: "More" })
      .click();
    await text(page, `Self-play games of ${name}`);
  };
}

pageTest("only a run's own games are under its heading", async (page) => {
  await once(train("quick", "2"), "exit");
  for (const name of ["slow", "torn"])
    cpSync(`${folder}/runs/quick`, `${folder}/runs/${name}`, { recursive: true });
  writeFileSync(`${folder}/runs/torn/games/000002.games`, "torn");
  const more = await visitRuns(page);
  const games = page.getByTitle(/^Game \d+,/);
  await more("quick");
  await games.first().waitFor();
  await more("torn");
  await text(page, "000002.games");
  assert.equal(await games.count(), 0);

  const asked = new Promise((resolve) => page.route(/games\?run=slow/, resolve));
  await more("slow");
  const late = await asked;
  await more("quick");
  await games.first().waitFor();
  const count = await games.count();
  const arrived = page.waitForEvent("requestfinished", (request) => request === late.request());
  await late.fulfill({ json: { games: [{ game: "tictactoe", moves: ["a1"] }] } });
  await arrived;
  await page.waitForResponse(/overview/);
  assert.equal(await games.count(), count);
});

pageTest("a checkpoint plays on after its run has pruned it", async (page) => {
  await once(train("pruned", "2"), "exit");
  await (
    await visitRuns(page)
  )("pruned");
  await page.getByTitle("Play generation 1", { exact: true }).click();
  await status(page, "Tic-tac-toe");
  await choose(page, "Thinking time", "100");
  await once(
    tengen("train", "--out", "runs/pruned", "--generations", "3", "--set", "keep_every=2"),
    "exit",
  );
  assert.ok(!existsSync(`${folder}/runs/pruned/nets/000001.safetensors`));
  await clickAll(page, "b2");
  await stones(page, 2);
  await page.reload();
  await stones(page, 2);
  assert.equal(await page.getByLabel("White's checkpoint").inputValue(), "1");
});

pageTest(
  "the labels of an axis are evenly spaced numbers, however narrow its range",
  async (page) => {
    await once(train("narrow", "1"), "exit");
    const file = `${folder}/runs/narrow/metrics.jsonl`;
    const first = JSON.parse(readFileSync(file));
    const lines = [1, 2, 3].map((generation) => ({
      ...first,
      generation,
      games: 450 * generation,
      policy_loss: 2.19 + generation / 400,
      value_loss: 0.5 + generation / 1e9,
      mean_length: 100 + generation / 2,
      self_elo: generation / 2,
      self_elo_low: generation / 2,
      self_elo_high: generation / 2,
    }));
    writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    await page.route("**/api/overview?", async (route) => {
      const { runs } = await (await route.fetch()).json();
      await route.fulfill({
        json: { runs: runs.filter(({ name }) => name === "narrow"), comparisons: [] },
      });
    });
    await page.getByRole("link", { name: "Runs" }).click();
    await choose(page, "Horizontal axis", "games");
    for (const name of ["Policy loss", "Value loss", "Game length", "Elo gained"]) {
      const chart = page.getByRole("img", { name });
      await chart.locator(".series").waitFor({ state: "attached" });
      for (const anchor of ["middle", "end"]) {
        const labels = await chart.locator(`> text[text-anchor=${anchor}]`).allTextContents();
        const values = labels
          .map((label) => Number(label.replace("K", "e3")))
          .filter(Number.isFinite);
        const steps = values.slice(1).map((value, index) => (value - values[index]).toPrecision(3));
        assert.ok(new Set(steps).size === 1 && steps[0] > 0, `${name}: ${labels}`);
      }
    }
    await page.unrouteAll({ behavior: "ignoreErrors" });
  },
);

pageTest(
  "each loss that a run has gets a chart, over the generations that have it",
  async (page) => {
    await page.route(/history\?run=narrow/, async (route) => {
      const json = await (await route.fetch()).json();
      for (const line of json.points.slice(1)) line.next_move_loss = 1 / line.generation;
      await route.fulfill({ json });
    });
    await page.getByRole("link", { name: "Runs" }).click();
    const series = page.getByRole("img", { name: "Next move loss" }).locator(".series");
    assert.equal(await series.getAttribute("data-samples"), "2");
    await page.getByRole("checkbox", { name: "narrow" }).uncheck();
    const names = await page.getByRole("heading", { name: / loss$/ }).allInnerTexts();
    assert.deepEqual(names, ["Policy loss", "Value loss"]);
  },
);
