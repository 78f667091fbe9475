// The Runs view, which follows the runs folder as it changes.
import * as api from "./api.js";
import { box, button, checkbox, fill, html, select, span, table, tableRow } from "./dom.js";
import { levels } from "./games.js";
import { newestRating } from "./ratings.js";
import { runCharts } from "./run_charts.js";
import { colorAt, assignColors, paletteSize } from "./run_colors.js";
import { runComparisons } from "./run_comparisons.js";
import { runDetail } from "./run_detail.js";
import { recall, remember } from "./store.js";
import { clockTime, compact } from "./words.js";
/** @import {Axis} from "./run_charts.js" */
/** @import {Comparison} from "./run_comparisons.js" */
/** @import {RunActions} from "./run_detail.js" */
/** @import {History, Overview as Run, Rated} from "./types.js" */

const pollMilliseconds = 1000;
const headings = ["Run", "Game", "Net", "Generation", "Games", "Time", "Elo gained", "Ladder", ""];

/** @typedef {History & {ratings: Rated[], stamp: string, born?: string}} Known */

/** A comparison's runs share their variant's name and colour. @param {Run} run */
const groupOf = (run) => run.variant ?? run.name;

/** Names the runs outside the newest groups, of which there are as many as colours. @param {Run[]} runs */
function olderRuns(runs) {
  const newestFirst = runs.toSorted((one, other) => (other.changed ?? 0) - (one.changed ?? 0));
  const groups = [...new Set(newestFirst.map(groupOf))].slice(0, paletteSize);
  return new Set(runs.filter((run) => !groups.includes(groupOf(run))).map(({ name }) => name));
}

/** @type {(run: Run, ratings: Rated[]) => string[]} */
function figuresOf(run, ratings) {
  const metrics = run.newest ?? [];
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
export function runsView(actions) {
  const options = recall("runs", {
    hidden: /** @type {string[]} */ ([]),
    shown: /** @type {string[]} */ ([]),
    axis: /** @type {Axis} */ ("seconds"),
    current: "",
    /** Each group's colour index. */
    colors: /** @type {[string, number][]} */ ([]),
  });
  const charts = runCharts(levels);
  const detail = runDetail(actions);
  const results = runComparisons();
  /** @type {Map<string, Known>} */
  const histories = new Map();
  /** @type {Run[]} */
  let runs = [];
  /** @type {Comparison[]} */
  let comparisons = [];
  /** The runs that are not drawn until they are ticked. @type {Set<string> | undefined} */
  let older;
  let listed = "";
  let polling = new AbortController();

  /** @param {string} name */
  const isShown = (name) =>
    !options.hidden.includes(name) && (!older?.has(name) || options.shown.includes(name));
  const current = () => {
    const whole = runs.filter(({ error }) => !error);
    return (
      whole.find(({ name }) => name === options.current) ??
      whole.find(({ name }) => isShown(name)) ??
      whole.at(0)
    );
  };

  /** @param {Partial<typeof options>} change */
  async function choose(change) {
    remember("runs", Object.assign(options, change));
    draw();
    await fetchAndDraw();
  }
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
    box("scroll short", table(headings, rows)),
  );
  const content = [list, results.element, ...charts.elements, ...detail.elements];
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

  /** @type {{input: HTMLInputElement, swatch: HTMLElement, some: Run[]}[]} */
  let switches = [];

  function giveColors() {
    const drawn = runs.filter(({ name }) => isShown(name));
    const colors = assignColors(
      options.colors,
      new Set(runs.map(groupOf)),
      new Set(drawn.map(groupOf)),
    );
    if (`${colors}` !== `${options.colors}`) remember("runs", Object.assign(options, { colors }));
  }

  /** @param {Run} run */
  const colorOf = (run) =>
    colorAt(options.colors.find(([group]) => group === groupOf(run))?.[1] ?? 0);

  /** Shows or hides these runs. @type {(text: string, some: Run[]) => HTMLElement} */
  function switchFor(text, some) {
    const names = some.map(({ name }) => name);
    /** @param {string[]} chosen */
    const others = (chosen) => chosen.filter((name) => !names.includes(name));
    const label = checkbox(text, names.some(isShown), (ticked) =>
      choose({
        hidden: [...others(options.hidden), ...(ticked ? [] : names)],
        shown: [...others(options.shown), ...(ticked ? names : [])],
      }),
    );
    const swatch = span("swatch");
    label.append(swatch);
    const input = /** @type {HTMLInputElement} */ (label.querySelector("input"));
    switches.push({ input, swatch, some });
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

  function draw() {
    empty.hidden = runs.length > 0;
    for (const part of content) part.hidden = runs.length === 0;
    const key = JSON.stringify(
      runs.map(({ name, game, variant, error }) => [name, game, variant, !error]),
    );
    if (key !== listed) listRuns();
    listed = key;
    giveColors();
    for (const { input, swatch, some } of switches) {
      input.checked = some.some(({ name }) => isShown(name));
      swatch.style.background = input.checked ? colorOf(some[0]) : "";
    }
    results.show(
      comparisons.filter(({ name }) =>
        runs.some((run) => run.comparison === name && isShown(run.name)),
      ),
    );
    const shown = runs.flatMap((run) => {
      const known = histories.get(run.name);
      const cells = [...(runRows.get(run.name)?.cells ?? [])];
      figuresOf(run, known?.ratings ?? []).forEach((text, column) => fill(cells[column + 1], text));
      return known && isShown(run.name)
        ? [{ ...known, name: groupOf(run), color: colorOf(run) }]
        : [];
    });
    charts.show(shown, options.axis);
    const detailed = histories.get(current()?.name ?? "");
    detail.show(detailed, detailed?.born);
  }

  /** @param {Run} run */
  async function update(run) {
    const known = histories.get(run.name);
    const stamp = JSON.stringify(run);
    if (run.error || known?.stamp === stamp) return;
    try {
      const history = await api.history(run.name);
      // Each rating improves the earlier ones too.
      const isRatedAnew =
        JSON.stringify(history.rated.at(-1)) !== JSON.stringify(known?.rated.at(-1));
      const ratings = isRatedAnew ? await api.ratings(run.name) : (known?.ratings ?? []);
      histories.set(run.name, { ...history, ratings, stamp, born: run.born });
    } catch (error) {
      run.error = /** @type {Error} */ (error).message;
    }
  }

  async function fetchAndDraw() {
    const detailed = current();
    await Promise.all(runs.filter((run) => isShown(run.name) || run === detailed).map(update));
    draw();
  }

  async function refresh() {
    ({ runs, comparisons } = await api.overview());
    older ??= olderRuns(runs);
    // Another run may have taken the name.
    for (const [name, { born }] of histories) {
      if (!runs.some((run) => run.name === name && run.born === born)) histories.delete(name);
    }
    await fetchAndDraw();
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
