// Draws the charts of one or more runs' metrics.
import { Chart } from "./chart.js";
import { box, button, fill, html } from "./dom.js";
import { ratedLines } from "./ratings.js";
import { capital, clockTime, percent } from "./words.js";
/** @import {Plot, Series} from "./chart.js" */
/** @import {Metrics, Rated, Scale} from "./types.js" */

/**
 * @typedef {{name: string, game: string, color: string, points: Metrics[], rated: Metrics[], ratings: Rated[]}} History
 * @typedef {"seconds" | "generation" | "games"} Axis
 * @typedef {(line: Metrics) => unknown} Measure A line for which it gives no number is skipped.
 */

const axisNames = { seconds: "Training time", generation: "Generation", games: "Games played" };

/** @param {Metrics} line */
const newGames = (line) => line.black_wins + line.white_wins + line.draws;

/** @type {Plot["yText"]} */
const figure = (value, decimals) =>
  decimals === undefined ? `${Number(value.toPrecision(3))}` : value.toFixed(decimals);

/** Three digits hold every tick of an axis that begins at 0. @type {Plot["xText"]} */
const count = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 })
  .format;

/** @type {(title: string, yName: string, height: number, className?: string) => {chart: Chart, element: HTMLElement}} */
function panel(title, yName, height, className = "") {
  const chart = new Chart(title, height);
  const name = `${title.toLowerCase().replace(/\W+/g, "-")}.svg`;
  const save = button("SVG", () => chart.save(name, yName), {
    className: "quiet",
    title: "Save as a picture",
  });
  return {
    chart,
    element: box(
      `card ${className}`,
      box("row spread", html("h2", {}, title), save),
      chart.element,
    ),
  };
}

/** @param {number[]} ladder The Elo of its levels. */
export function runCharts(ladder) {
  const gain = panel("Elo gained since the first net", "Elo", 280, "large");
  const elo = panel("On the ladder", "Elo", 280);
  const caveat = html("p", { className: "faint" });
  elo.element.append(caveat);
  const wins = panel("Wins by colour", "Share of games", 170);
  const speed = panel("Games a second", "Games a second", 170, "half");
  const length = panel("Game length", "Stones", 170, "half");
  const row = box("whole thirds", wins.element);
  /** The chart of each loss, by its key in the metrics. @type {Map<string, ReturnType<typeof panel>>} */
  let losses = new Map();

  /** Lays out one chart for each loss that any of these runs has. @param {History[]} histories */
  function listLosses(histories) {
    const keys = histories.flatMap(({ points }) => points.flatMap(Object.keys));
    const wanted = [...new Set(keys)].filter((key) => key.endsWith("_loss"));
    if (`${wanted}` === `${[...losses.keys()]}`) return;
    losses = new Map(
      wanted.map((key) => [
        key,
        losses.get(key) ?? panel(capital(key.replaceAll("_", " ")), "Loss", 170),
      ]),
    );
    fill(row, wins.element, ...[...losses.values()].map(({ element }) => element));
  }

  /** @type {(histories: History[], axis: Axis) => void} */
  function show(histories, axis) {
    const end = Math.max(1, ...histories.map(({ points }) => points.at(-1)?.[axis] ?? 0));
    const isTime = axis === "seconds";
    const xUnit = isTime ? ([3600, 60].find((unit) => end > 5 * unit) ?? 1) : 1;
    /** @type {Omit<Plot, "series">} */
    const common = {
      xRange: [0, end],
      xUnit,
      xText: isTime ? (seconds) => clockTime(Math.round(seconds)) : count,
      yText: figure,
      xName: axisNames[axis],
    };
    /** @type {(history: History, measure: Measure) => Series} */
    const series = ({ name, color, points }, measure) => ({
      name,
      color,
      samples: points.flatMap((line) => {
        const y = measure(line);
        return typeof y === "number" ? [{ x: line[axis], y }] : [];
      }),
    });
    /** @type {(panel: {chart: Chart}, measure: Measure) => void} */
    const plot = ({ chart }, measure) =>
      chart.show({ ...common, series: histories.map((history) => series(history, measure)) });

    listLosses(histories);
    for (const [key, loss] of losses) plot(loss, (line) => line[key]);
    plot(
      speed,
      (line) => newGames(line) / Math.max(line.selfplay_seconds + line.learning_seconds, 1e-4),
    );
    plot(length, (line) => line.mean_length);
    wins.chart.show({
      ...common,
      yRange: [0, 1],
      yText: percent,
      legend: 2,
      series: histories.flatMap((history) => [
        {
          ...series(history, (line) => line.black_wins / newGames(line)),
          name: "Black",
          fullName: `${history.name}: Black`,
        },
        {
          ...series(history, (line) => line.white_wins / newGames(line)),
          name: "White",
          fullName: `${history.name}: White`,
          dash: "3 3",
        },
      ]),
    });
    /** @type {(scale: Scale) => Plot} */
    const ratingPlot = (scale) => ({
      ...common,
      yText: (value, decimals = 0) => value.toFixed(decimals),
      empty: "No rating yet.",
      series: histories.map(({ name, color, rated, ratings }) => ({
        name,
        color,
        dots: true,
        samples: ratedLines(rated, ratings, scale).map(([line, at]) => ({
          x: line[axis],
          ...at,
        })),
      })),
    });
    gain.chart.show({
      ...ratingPlot("self_elo"),
      legend: Infinity,
      levels: [{ y: 0, name: "the first net" }],
    });
    const other = histories.find(({ game }) => game !== "gomoku")?.game;
    caveat.hidden = !other;
    caveat.textContent = `The ladder was measured in gomoku, so it is no true Elo scale for ${other}.`;
    elo.chart.show({
      ...ratingPlot("elo"),
      levels: ladder.map((y, index) => ({ y, name: `level ${index + 1}` })),
    });
  }

  return {
    show,
    elements: [gain.element, elo.element, row, speed.element, length.element],
  };
}
