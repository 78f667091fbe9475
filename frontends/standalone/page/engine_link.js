// Runs the engine in one worker, which answers one request at a time, in order.
import { fileBytes } from "./files.js";

const program = await WebAssembly.compile(await fileBytes("engine.wasm")).catch((error) => {
  throw new Error("This browser is too old to run the engine, or engine.wasm is damaged.", {
    cause: error,
  });
});

export class Engine {
  hasEnded = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Rejects the request in progress. @type {(error: Error) => void} */
  #fail = () => {};
  #provide;

  /** @param {(path: string) => Promise<ArrayBuffer>} provide Gives the files that it asks for. */
  constructor(provide) {
    this.#provide = provide;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message ?? "it could not be loaded");
    };
    this.#worker.postMessage({ program });
  }

  /**
   * @param {string} route
   * @param {object} query
   * @param {string | Blob} body
   * @param {(line: string) => unknown} receive Gets each line of the answer.
   */
  ask(route, query, body, receive) {
    const done = this.#queue.then(async () => {
      const bytes = typeof body === "string" ? body : await body.arrayBuffer();
      const request = { route, query: JSON.stringify(query), body: bytes };
      for (let path; (path = await this.#attempt(request, receive));)
        this.#worker.postMessage({ path, bytes: await this.#provide(path) });
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Resolves to the path of a file that the engine lacks, if any. @type {(request: object, receive: (line: string) => unknown) => Promise<string>} */
  #attempt(request, receive) {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      if (this.hasEnded) return this.end();
      this.#worker.onmessage = ({ data }) => {
        if ("line" in data) receive(data.line);
        else if ("fault" in data) this.end(data.fault);
        else resolve(data.lacks);
      };
      this.#worker.postMessage(request);
    });
  }

  /** Ends the worker once it has answered all pending requests. */
  retire() {
    void this.#queue.then(() => this.end());
  }

  end(reason = "it was stopped") {
    this.hasEnded = true;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#fail(new Error(`The engine gave no answer: ${reason}.`));
  }
}
