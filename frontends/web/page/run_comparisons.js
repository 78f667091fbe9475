// Shows the results of the comparisons in the runs folder.
import * as api from "./api.js";
import { box, fill, html, table, tableRow } from "./dom.js";

/**
 * @typedef {{name: string, stamp: string}} Comparison
 * @typedef {{label: string, generations: number, elo_text: string, interval_text: string, seeds_text: string}} Variant
 * @typedef {{games: number, variants: Variant[], notes: string[]}} Outcome
 */

const headings = ["Variant", "Elo", "95% interval", "Generations", "Each seed"];

/** @param {Outcome} outcome */
function partsOf({ games, variants, notes }) {
  if (variants.length === 0)
    return [
      html(
        "p",
        { className: "faint" },
        "There is none yet: the runs play each other once all have trained.",
      ),
    ];
  const rows = variants.map(({ label, elo_text, interval_text, generations, seeds_text }) =>
    tableRow([label, elo_text, interval_text, `${Math.round(generations)}`, seeds_text]),
  );
  return [
    box("scroll", table(headings, html("tbody", {}, ...rows))),
    ...[...notes, `The pool has played ${games} games.`].map((note) => html("p", {}, note)),
  ];
}

export function runComparisons() {
  const element = box("stack whole");
  /** `stamp` identifies the result that the card shows or is loading. @type {Map<string, {card: HTMLElement, stamp?: string}>} */
  const known = new Map();

  /** @param {Comparison} comparison */
  function cardOf({ name, stamp }) {
    const title = html("h2", {}, `Result of ${name}`);
    const entry = known.get(name) ?? { card: box("card", title) };
    known.set(name, entry);
    if (entry.stamp === stamp) return entry.card;
    entry.stamp = stamp;
    api.comparison(name).then(
      (outcome) => entry.stamp === stamp && fill(entry.card, title, ...partsOf(outcome)),
      (error) => {
        if (entry.stamp !== stamp) return;
        entry.stamp = undefined;
        fill(entry.card, title, html("p", { className: "bad" }, error.message));
      },
    );
    return entry.card;
  }

  /** @param {Comparison[]} comparisons */
  function show(comparisons) {
    const cards = comparisons.map(cardOf);
    const shown = [...element.children];
    if (cards.length !== shown.length || cards.some((card, index) => card !== shown[index]))
      fill(element, ...cards);
    element.hidden = cards.length === 0;
  }

  return { show, element };
}
