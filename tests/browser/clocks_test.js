// Tests clocks and pauses, in one tab and in two. The tests advance the browser's time themselves.
import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { choose, clickAll, newGame, press, savedEntries, status, stones } from "./steps.js";

const minute = 60_000;

/** Two people have an hour each, so that the real time that a test takes does not show. */
async function begin(page) {
  await page.clock.install();
  await page.reload();
  await newGame(page, "tictactoe", "human", { Minutes: "59.9" });
}

const minutesLeft = (page, black, white) =>
  page.waitForFunction(
    (wanted) =>
      `${[...document.querySelectorAll(".clock")].map((face) => parseInt(face.textContent))}` ===
      wanted,
    `${black},${white}`,
  );

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await status(page, "is running in another tab");
  return tab;
}

const focus = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

pageTest("an undone flag gets back its own time, and a negative clock opens", async (page) => {
  await begin(page);
  await page.clock.fastForward(5 * minute);
  await clickAll(page, "b2");
  await status(page, "White to move");
  await page.clock.fastForward(20 * minute);
  await press(page, "Undo");
  await status(page, "Black to move");
  await page.clock.fastForward(60 * minute);
  await status(page, "Black has run out of time");
  await press(page, "Undo");
  await minutesLeft(page, 54, 39);

  // Earlier releases stored this state after those steps.
  await press(page, "Pause");
  await status(page, "Paused");
  const seat = { name: "Person", person: true, time: 3_594_000, increment: 0 };
  const seats = [
    { ...seat, used: -900_000, turns: 1 },
    { ...seat, used: 1_200_000, turns: 0 },
  ];
  const state = { seats, is_game: true, paused: false, node: 0, tip: 1, turn_time: 0 };
  await savedEntries(page, { state, tab: undefined });
  await page.reload();
  await minutesLeft(page, 59, 39);
  await press(page, "Redo");
  await stones(page, 1);
});

pageTest("a game's clock runs in one tab only, and goes from tab to tab", async (first) => {
  await begin(first);
  await clickAll(first, "a1");
  await status(first, "White to move");
  await first.clock.fastForward(10 * minute);
  await minutesLeft(first, 59, 49);
  const second = await secondTab(first);
  await minutesLeft(second, 59, 49);
  await press(second, "Pause");
  await status(second, "Paused");
  await first.clock.fastForward(120 * minute);
  await focus(first);
  await status(first, "Paused. White to move");
  await minutesLeft(first, 59, 49);
  await status(second, "is running in another tab");

  await press(first, "Resume");
  await status(first, /^White to move/);
  await clickAll(second, "b1 a2 b2 a3");
  await status(second, "Black wins");
  await first.clock.fastForward(120 * minute);
  await focus(first);
  await stones(first, 5);
  assert.deepEqual(
    (await savedEntries(first)).map(({ title }) => title.replace(/.*Person\. /, "")),
    ["Black wins, 5 moves"],
  );
});

pageTest("a tab that has not heard of another's pause stores no loss on time", async (first) => {
  await first.addInitScript(() => (BroadcastChannel.prototype.addEventListener = () => {}));
  await begin(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(second, "Pause");
  await status(second, "Paused");
  await first.clock.fastForward(120 * minute);
  await status(first, "Black has run out of time");
  await focus(first);
  await status(first, "Paused. Black to move");
  assert.equal((await savedEntries(first)).length, 1);
});

pageTest("a person's clock stands in a hidden tab, and a pause lasts", async (page) => {
  const hide = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await begin(page);
  await clickAll(page, "a1 b1");
  await stones(page, 2);
  await hide(true);
  await page.clock.fastForward(120 * minute);
  await hide(false);
  await page.clock.fastForward(10 * minute);
  await minutesLeft(page, 49, 59);
  await press(page, "Pause");
  await press(page, "Undo");
  await status(page, "Paused. White to move");
  await page.locator(".moves button").last().click();
  await status(page, "Paused. Black to move");
  await choose(page, "Black", "easy");
  await page.getByRole("button", { name: "Step", disabled: false }).waitFor();
  await status(page, "Paused. Black to move");
});

pageTest("a beginner is quick over Swap2, and Stop ends the wait", async (page) => {
  const asked = [];
  // The first request is never answered.
  await page.route("**/api/negotiate*", (route) => {
    if (asked.push(route.request().postDataJSON().ms) > 1) void route.continue();
  });
  const request = page.waitForRequest("**/api/negotiate*");
  await newGame(page, "standard", "beginner", {
    "Opening rule": "swap2",
    Minutes: "15",
  });
  await clickAll(page, "h8 a1 i8");
  await request;
  await press(page, "Stop");
  await page.locator(".moves button", { hasText: /takes|adds/ }).waitFor();
  assert.deepEqual(asked.slice(0, 2), [1000, 100]);
});

pageTest(
  "a phone keeps the prompt and the clocks in sight, upright and sideways",
  async (page) => {
    await newGame(page, "standard", "human", { "Opening rule": "swap2", Minutes: "5" });
    await clickAll(page, "h8 a1 i8");
    await status(page, "choose");
    for (const [width, height] of [
      [360, 640],
      [740, 360],
    ]) {
      await page.setViewportSize({ width, height });
      await page.locator(".moves").first().scrollIntoViewIfNeeded();
      const inSight = await page
        .locator(".clock, .status .row, .choices button")
        .evaluateAll((all) =>
          all.map((element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          }),
        );
      assert.deepEqual(inSight, Array(7).fill(true));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  },
  { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
);

pageTest("an engine in a hidden tab waits for no timer", async (page) => {
  await page.clock.install();
  await page.reload();
  await newGame(page, "tictactoe", "random");
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await page.clock.pauseAt(Date.now() + 60 * minute);
  await page.locator('[data-point="b2"]').click({ force: true });
  await page.locator("[data-stone]").nth(1).waitFor({ state: "attached" });
});
