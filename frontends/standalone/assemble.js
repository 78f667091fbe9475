// Puts the static site together, for scripts/build-web: node assemble.js BUILD DIR [NET...]
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "../..");
const [build, folder, ...given] = process.argv.slice(2);

/** @type {(reason: string) => never} */
function refuse(reason) {
  console.error(`tengen: ${reason}`);
  process.exit(2);
}

/** Maps each path in the site to its source. Later folders replace the files of earlier ones. */
const sources = new Map(
  ["frontends/web/page", "frontends/standalone/page", "frontends/standalone/workers"].flatMap(
    (from) =>
      fs
        .readdirSync(join(root, from))
        .filter((name) => /\.(html|css|js|svg)$/.test(name))
        .map((name) => [name, join(root, from, name)]),
  ),
);
for (const name of ["engine.js", "engine.wasm"]) sources.set(name, join(build, name));
const first = ["./", "site.json", ...sources.keys()];
for (const name of fs.readdirSync(join(root, "nets"), { recursive: true, encoding: "utf8" })) {
  if (name.endsWith(".safetensors")) sources.set(`nets/${name}`, join(root, "nets", name));
}

/** @type {typeof import("./workers/engine.js")} */
const { default: createEngine } = await import(pathToFileURL(join(build, "engine.js")).href);
const program = await WebAssembly.compile(fs.readFileSync(join(build, "engine.wasm")));
const engine = await createEngine({
  instantiateWasm: (imports, done) => done(new WebAssembly.Instance(program, imports), program),
});

const nets = given.map((path, index) => {
  const source = fs.statSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? join(path, "latest.safetensors")
    : path;
  if (!fs.existsSync(source)) refuse(`${path} is neither a net's file nor a run's directory`);
  let line = "";
  engine.answer("net", "{}", fs.readFileSync(source), (answer) => (line = answer));
  const { game, checksum, error } = JSON.parse(line);
  if (error) refuse(`${source}: ${error}`);
  const file = `nets/own/${index + 1}.safetensors`;
  sources.set(file, source);
  const isNewest = basename(source) === "latest.safetensors";
  return {
    name: basename(isNewest ? dirname(resolve(source)) : source, ".safetensors"),
    game,
    checksum,
    file,
  };
});
if (new Set(nets.map(({ name }) => name)).size < nets.length)
  refuse("two of the nets have one name; rename one");
first.push(nets[0]?.file ?? "nets/gomoku.safetensors");

const isSite =
  fs.existsSync(join(folder, "site.json")) && fs.existsSync(join(folder, "engine.wasm"));
const taken = ["site.json", ...sources.keys()].find((path) => fs.existsSync(join(folder, path)));
if (taken && !isSite) refuse(`${folder} has a ${taken} of its own; choose another folder`);
// All are read first, since a net may come from the site that is being replaced.
const files = [...sources].map(([path, source]) => ({ path, bytes: fs.readFileSync(source) }));
// A net that is left out must no longer be published.
if (isSite) fs.rmSync(join(folder, "nets/own"), { recursive: true, force: true });
for (const { path, bytes } of files) {
  fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
  fs.writeFileSync(join(folder, path), bytes);
}
const rest = [...sources.keys()].filter((path) => !first.includes(path));
fs.writeFileSync(
  join(folder, "site.json"),
  JSON.stringify({ format_version: 1, nets, first, rest }),
);
