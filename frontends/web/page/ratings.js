// Prepares a run's ratings for the table and the charts.
/** @import {Sample} from "./chart.js" */
/** @import {Metrics, Rated, Scale} from "./types.js" */

/** @type {(rated: Rated, scale: Scale) => Omit<Sample, "x"> | undefined} */
function sampleOf(rated, scale) {
  const [y, over, under] = [rated[scale], rated[`${scale}_over`], rated[`${scale}_under`]];
  // After a few games that were all won, a bound such as "over -86" says nothing.
  if (over !== undefined) return over > 0 ? { y: over, bound: "over" } : undefined;
  if (under !== undefined)
    return under < 0 || scale === "elo" ? { y: under, bound: "under" } : undefined;
  return y === undefined ? y : { y, low: rated[`${scale}_low`], high: rated[`${scale}_high`] };
}

/**
 * Pairs each rated generation's metrics with its rating, from all games so far if possible.
 * @type {(metrics: Metrics[], ratings: Rated[], scale: Scale) => [Metrics, Omit<Sample, "x">][]}
 */
export function ratedLines(metrics, ratings, scale) {
  const latest = new Map(ratings.map((rated) => [rated.generation, rated]));
  return metrics.flatMap((line) => {
    const sample = sampleOf(latest.get(line.generation) ?? line, scale);
    return sample ? [[line, sample]] : [];
  });
}

/** @type {(metrics: Metrics[], ratings: Rated[], scale: Scale) => string} */
export function newestRating(metrics, ratings, scale) {
  const sample = ratedLines(metrics, ratings, scale).at(-1)?.[1];
  if (!sample) return "–";
  const isWeaker = scale === "self_elo" && sample.bound !== "over" && (sample.high ?? sample.y) < 0;
  return [sample.bound, `${Math.round(sample.y)}`, isWeaker && "(weaker than at its start)"]
    .filter(Boolean)
    .join(" ");
}
