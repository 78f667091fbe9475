// The Runs view, which follows the runs folder as it changes.
import * as api from "./api.js";
import { box, button, checkbox, fill, html, select, span, table, tableRow } from "./dom.js";
import { newestRating } from "./ratings.js";
import { runCharts } from "./run_charts.js";
import { runDetail } from "./run_detail.js";
import { recall, remember } from "./store.js";
import { clockTime, compact } from "./words.js";
/** @import {Axis} from "./run_charts.js" */
/** @import {RunActions} from "./run_detail.js" */
/** @import {Metrics, Rated, Run} from "./types.js" */

const pollMilliseconds = 1000;
const colors = [
  "#2a9d8f",
  "#e07b22",
  "#5b7fe0",
  "#d1508b",
  "#8b9a1f",
  "#9a68d8",
  "#b0693f",
  "#2f9fd0",
];
const headings = ["Run", "Game", "Net", "Generation", "Games", "Time", "Elo gained", "Ladder", ""];

/** @typedef {{metrics: Metrics[], ratings: Rated[]}} Known */
/** @type {Known} */
const unknown = { metrics: [], ratings: [] };

/** A comparison's runs share their variant's name and colour. @param {Run} run */
const groupOf = (run) => run.variant ?? run.name;

/** @type {(run: Run, known: Known) => string[]} */
function figuresOf(run, { metrics, ratings }) {
  if (run.error) return [run.error, "", "", "", "", "", ""];
  const { generation = 0, games = 0, seconds = 0 } = metrics.at(-1) ?? {};
  return [
    run.game,
    run.net,
    `${generation} of ${run.generations}`,
    compact(games),
    clockTime(seconds),
    newestRating(metrics, ratings, "self_elo"),
    newestRating(metrics, ratings, "elo"),
  ];
}

/** @param {RunActions} actions */
export async function runsView(actions) {
  const options = recall("runs", {
    hidden: /** @type {string[]} */ ([]),
    axis: /** @type {Axis} */ ("seconds"),
    current: "",
  });
  const charts = runCharts((await api.setup()).levels);
  const detail = runDetail(actions);
  /** @type {Map<string, Known>} */
  const histories = new Map();
  /** @type {Run[]} */
  let runs = [];
  let listed = "";
  let polling = new AbortController();

  /** @param {Partial<typeof options>} change */
  const choose = (change) => {
    remember("runs", Object.assign(options, change));
    return draw();
  };
  const rows = html("tbody");
  const axis = select(
    "Horizontal axis",
    [
      ["seconds", "By training time"],
      ["generation", "By generation"],
      ["games", "By games played"],
    ],
    options.axis,
    (value) => choose({ axis: /** @type {Axis} */ (value) }),
  );
  const list = box(
    "card whole",
    box("row spread", html("h2", {}, "Runs"), axis),
    box("scroll", table(headings, rows)),
  );
  const content = [list, ...charts.elements, ...detail.elements];
  const empty = box(
    "card whole",
    html("h2", {}, "No runs yet"),
    html(
      "p",
      {},
      "Start one with ",
      html("code", {}, "tengen train"),
      " and watch it here. ",
      html("code", {}, "serve --runs DIR"),
      " shows another folder.",
    ),
  );
  const element = box("runs", empty, ...content);

  /** @type {Map<string, HTMLTableRowElement>} */
  let runRows = new Map();

  /** @type {[HTMLInputElement, string[]][]} */
  let switches = [];

  /** @param {Run} run */
  const colorOf = (run) =>
    colors[[...new Set(runs.map(groupOf))].indexOf(groupOf(run)) % colors.length];

  /** Shows or hides these runs. @type {(text: string, some: Run[]) => HTMLElement} */
  function switchFor(text, some) {
    const names = some.map(({ name }) => name);
    const isShown = names.some((name) => !options.hidden.includes(name));
    const label = checkbox(text, isShown, (shown) => {
      const others = options.hidden.filter((name) => !names.includes(name));
      return choose({ hidden: shown ? others : [...others, ...names] });
    });
    const swatch = span("swatch");
    swatch.style.background = colorOf(some[0]);
    label.append(swatch);
    switches.push([/** @type {HTMLInputElement} */ (label.querySelector("input")), names]);
    return label;
  }

  function listRuns() {
    switches = [];
    runRows = new Map(runs.map((run) => [run.name, rowOf(run)]));
    const groups = [...new Set(runs.map(groupOf))]
      .map((group) => runs.filter((run) => groupOf(run) === group))
      .flatMap((some) => [
        some[0].variant !== undefined &&
          html(
            "tr",
            { className: "variant" },
            html("td", { colSpan: headings.length }, switchFor(groupOf(some[0]), some)),
          ),
        ...some.map(({ name }) => runRows.get(name)),
      ]);
    fill(rows, ...groups);
  }

  /** @param {Run} run */
  function rowOf(run) {
    const { name, game, error, variant } = run;
    const label = switchFor(variant ? name.replace(/.*_seed-/, "seed ") : name, [run]);
    label.classList.toggle("seed", variant !== undefined);
    const play = button("Play", () => actions.play(game, { player: "net", run: name }));
    const more = button("More", async () => {
      await choose({ current: name });
      detail.elements[0].scrollIntoView({ behavior: "smooth" });
    });
    return tableRow([
      label,
      ...headings.slice(2).map(() => ""),
      !error && box("row unbroken", play, Object.assign(more, { title: "Checkpoints and games" })),
    ]);
  }

  async function draw() {
    empty.hidden = runs.length > 0;
    for (const part of content) part.hidden = runs.length === 0;
    const key = JSON.stringify(runs.map(({ name, game, variant }) => [name, game, variant]));
    if (key !== listed) listRuns();
    listed = key;
    for (const [input, names] of switches)
      input.checked = names.some((name) => !options.hidden.includes(name));
    const shown = runs.flatMap((run) => {
      const known = histories.get(run.name) ?? unknown;
      const cells = [...(runRows.get(run.name)?.cells ?? [])];
      figuresOf(run, known).forEach((text, column) => fill(cells[column + 1], text));
      return options.hidden.includes(run.name)
        ? []
        : [{ name: groupOf(run), color: colorOf(run), ...known }];
    });
    charts.show(shown, options.axis);
    const whole = runs.filter(({ error }) => !error);
    const current = whole.find(({ name }) => name === options.current) ?? whole.at(0);
    if (current) await detail.show(current);
  }

  /** @param {Run} run */
  async function update(run) {
    if (run.error) return;
    const newest = run.checkpoints.at(-1) ?? 0;
    let { metrics, ratings } = histories.get(run.name) ?? unknown;
    // A run that has gone backwards is a new one with the old name.
    if (metrics.length > newest) ({ metrics, ratings } = unknown);
    try {
      const fetched = metrics.length < newest ? await api.metrics(run.name, metrics.length) : [];
      const more = fetched.filter(({ generation }) => generation <= newest);
      // Each rating improves the earlier ones too.
      if (more.some((line) => line.rating_wins !== undefined))
        ratings = await api.ratings(run.name);
      histories.set(run.name, { metrics: [...metrics, ...more], ratings });
    } catch (error) {
      run.error = /** @type {Error} */ (error).message;
    }
  }

  async function refresh() {
    const found = await api.runs();
    await Promise.all(found.map(update));
    runs = found;
    await draw();
  }

  async function enter() {
    const { signal } = (polling = new AbortController());
    while (!signal.aborted) {
      if (!document.hidden) await refresh().catch(reportError);
      await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
    }
  }

  for (const part of [empty, ...content]) part.hidden = true;
  return { element, keys: {}, enter, leave: () => polling.abort() };
}
