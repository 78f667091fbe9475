// What a visitor does, and waits for.

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const point = (page, name) => page.locator(`[data-point="${name}"]`);
export const status = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const choose = (page, label, value) =>
  page.getByLabel(label, { exact: true }).selectOption(value);

export const stones = (page, count) =>
  page.waitForFunction(
    (wanted) => document.querySelectorAll("[data-stone]").length === wanted,
    count,
  );

export async function clickAll(page, points) {
  for (const name of points.split(" ")) await point(page, name).click();
}

export async function newGame(page, game, white) {
  await choose(page, "White", white);
  await choose(page, "Thinking time", "100");
  await press(page, "New game");
  await choose(page, "Game", game);
  await press(page, "Start");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Plays along the edge, where nothing comes of it, until the engine has won. */
export async function loseByClicking(page) {
  for (const name of "a1 a3 a5 a7 a9 a11 a13 a15 c1 e1 g1 i1 k1 m1 o1 o3 o5 o7 o9 o11".split(" ")) {
    await status(page, /Black to|wins/);
    if (/wins/.test(await page.getByRole("status").innerText())) break;
    const stone = page.locator(`[data-stone="${name}"]`);
    if (await stone.count()) continue;
    await point(page, name).click();
    await stone.waitFor();
  }
  await status(page, "White wins");
}
