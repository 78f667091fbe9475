// The Runs view, which follows the runs folder as it changes.
import * as api from "./api.js";
import { box, button, checkbox, fill, html, select, span, table, tableRow } from "./dom.js";
import { runCharts } from "./run_charts.js";
import { runDetail } from "./run_detail.js";
import { recall, remember } from "./store.js";
import { clockTime, compact } from "./words.js";
/** @import {Axis} from "./run_charts.js" */
/** @import {RunActions} from "./run_detail.js" */
/** @import {Metrics, Run} from "./types.js" */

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
const headings = ["Run", "Game", "Net", "Generation", "Games", "Time", "Elo", ""];

/** @type {(run: Run, metrics: Metrics[]) => string[]} */
function figuresOf(run, metrics) {
  if (run.error) return [run.error, "", "", "", "", ""];
  const { generation = 0, games = 0, seconds = 0 } = metrics.at(-1) ?? {};
  const elo = metrics.findLast((line) => line.elo !== undefined)?.elo?.toFixed(0) ?? "–";
  return [
    run.game,
    run.net,
    `${generation} of ${run.generations}`,
    compact(games),
    clockTime(seconds),
    elo,
  ];
}

/** @param {RunActions} actions */
export async function runsView(actions) {
  const options = recall("runs", {
    hidden: /** @type {string[]} */ ([]),
    axis: /** @type {Axis} */ ("seconds"),
    current: "",
  });
  const charts = runCharts((await api.setup()).ladder);
  const detail = runDetail(actions);
  /** @type {Map<string, Metrics[]>} */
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

  /** @type {(run: Run, index: number) => HTMLElement} */
  function rowOf({ name, game, error }, index) {
    const others = () => options.hidden.filter((each) => each !== name);
    const label = checkbox(name, !options.hidden.includes(name), (shown) =>
      choose({ hidden: shown ? others() : [...others(), name] }),
    );
    const swatch = span("swatch");
    swatch.style.background = colors[index % colors.length];
    label.append(swatch);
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
    const key = JSON.stringify(runs.map(({ name, game }) => [name, game]));
    if (key !== listed) fill(rows, ...runs.map(rowOf));
    listed = key;
    const all = runs.map((run, index) => {
      const metrics = histories.get(run.name) ?? [];
      figuresOf(run, metrics).forEach((text, column) =>
        fill(rows.rows[index].cells[column + 1], text),
      );
      return { name: run.name, color: colors[index % colors.length], metrics };
    });
    charts.show(
      all.filter(({ name }) => !options.hidden.includes(name)),
      options.axis,
    );
    const whole = runs.filter(({ error }) => !error);
    const current = whole.find(({ name }) => name === options.current) ?? whole.at(0);
    if (current) await detail.show(current);
  }

  /** @param {Run} run */
  async function update(run) {
    if (run.error) return;
    const newest = run.checkpoints.at(-1) ?? 0;
    let known = histories.get(run.name) ?? [];
    // A run that has gone backwards is a new one with the old name.
    if (known.length > newest) known = [];
    try {
      const more = known.length < newest ? await api.metrics(run.name, known.length) : [];
      histories.set(run.name, [...known, ...more.filter(({ generation }) => generation <= newest)]);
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
