// Starts a server on a free port with an empty runs folder, and a browser to use it with.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./browsers.js";

export const folder = mkdtempSync(join(tmpdir(), "tengen test "));
const children = [];

export function tengen(...words) {
  const child = spawn(process.env.TENGEN_PROGRAM, words, {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  children.push({ child, ended: once(child, "exit") });
  return child;
}
process.on("exit", () => children.forEach(({ child }) => child.kill("SIGKILL")));

export async function serve(...flags) {
  const server = tengen("serve", "--port", "0", "--json", ...flags);
  return JSON.parse((await once(server.stdout, "data"))[0]).url;
}
const usualUrl = await serve();
const browser = await launch.chromium();

after(async () => {
  await browser.close();
  for (const { child } of children) child.kill();
  await Promise.all(children.map(({ ended }) => ended));
  rmSync(folder, { recursive: true });
});

/** A test with a fresh page, which may neither throw nor ask any other server for anything. */
export function pageTest(name, body, { url = usualUrl, skip = false, ...options } = {}) {
  test(name, { skip }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.TENGEN_PATIENCE ?? 90_000));
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(url) || faults.push(request.url()),
    );
    try {
      await page.goto(url);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
