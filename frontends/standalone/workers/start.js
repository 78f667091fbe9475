// Makes an instance of the engine from its compiled program.
import createEngine from "./engine.js";

/** @param {WebAssembly.Module} program */
export const start = (program) =>
  createEngine({
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(program, imports), program),
  });
