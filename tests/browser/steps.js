// The actions and waits that the browser tests share.
import { readFileSync } from "node:fs";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const point = (page, name) => page.locator(`[data-point="${name}"]`);
export const status = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const alert = (page, words) => page.getByRole("alert").filter({ hasText: words }).waitFor();
export const text = (page, words) => page.getByText(words).first().waitFor();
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

export async function newGame(page, game, white, fields = {}) {
  await press(page, "New game");
  await choose(page, "Game", game);
  await choose(page, "Opponent", white);
  for (const [label, value] of Object.entries(fields)) {
    if (Number(value) >= 0) await page.getByLabel(label).fill(value);
    else await choose(page, label, value);
  }
  await press(page, "Start");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  if (!fields.Minutes) await choose(page, "Thinking time", "100");
}

/** Plays harmless moves along the edge until the engine has won. */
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

export async function openFile(page, name, content) {
  await page.getByRole("link", { name: "Review" }).click();
  await page
    .locator("main input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function paste(page, record) {
  await page.getByRole("link", { name: "Review" }).click();
  await press(page, "Paste…");
  await page.getByLabel("Record", { exact: true }).fill(record);
  await press(page, "Open");
}

/** Returns the file that `action` downloads. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

/** Stores `change` in the first saved game, and returns all saved games and studies. */
export const savedEntries = (page, change = {}) =>
  page.evaluate(async (change) => {
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("tengen.shelf.1./"));
    const store = database.transaction("entries", "readwrite").objectStore("entries");
    const [first] = await resultOf(store.getAll());
    if (first) store.put({ ...first, ...change }, first.id);
    const entries = await resultOf(store.getAll());
    database.close();
    return entries;
  }, change);
