import assert from "node:assert/strict";
import { once } from "node:events";
import { clickAll, pageTest, status, stones, tengen } from "./harness.js";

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
