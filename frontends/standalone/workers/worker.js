// Runs page_engine.cpp for engine_link.js. The first message brings the compiled program.
import { start } from "./start.js";

/** @type {ReturnType<typeof start>} */
let started;

addEventListener("message", async ({ data }) => {
  try {
    started ??= start(data.program);
    const engine = await started;
    if ("path" in data) engine.supply(data.path, data.bytes);
    if (!("route" in data)) return;
    const { route, query, body } = data;
    postMessage({ lacks: engine.answer(route, query, body, (line) => postMessage({ line })) });
  } catch (error) {
    postMessage({ fault: `${error}` });
  }
});
