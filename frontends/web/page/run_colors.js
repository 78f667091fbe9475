// Gives each drawn run, or each variant of a comparison, a colour of its own.

const palette = [
  "#2a9d8f",
  "#e07b22",
  "#5b7fe0",
  "#d1508b",
  "#8b9a1f",
  "#9a68d8",
  "#b0693f",
  "#2f9fd0",
];

/** This many colours are easy to tell apart. */
export const paletteSize = palette.length;

/** Past the palette, each hue is the golden angle from the last. @param {number} place */
export function colorAt(place) {
  const hue = ((137.508 * place) % 360).toFixed(1);
  return palette[place] ?? `hsl(${hue}, 75%, ${place % 2 ? 38 : 62}%)`;
}

/**
 * Assigns each group a colour index, which it keeps unless another drawn group has it first.
 * @param {[string, number][]} before The last result.
 * @param {Set<string>} groups
 * @param {Set<string>} drawn
 * @returns {[string, number][]} Those that are drawn come first.
 */
export function assignColors(before, groups, drawn) {
  const kept = before.filter(([group]) => groups.has(group));
  /** @type {Map<string, number>} */
  const given = new Map();
  /** @type {Set<number>} */
  const taken = new Set();
  /** @type {(group: string, place: number) => unknown} */
  const give = (group, place) => given.set(group, place) && taken.add(place);
  for (const [group, place] of kept) if (drawn.has(group) && !taken.has(place)) give(group, place);

  const resting = kept.filter(([group]) => !drawn.has(group));
  const reserved = new Set(resting.map(([, place]) => place));
  for (const group of drawn) {
    if (given.has(group)) continue;
    const free = Array.from(
      { length: Math.max(paletteSize, drawn.size) },
      (_, place) => place,
    ).filter((place) => !taken.has(place));
    give(group, free.find((place) => !reserved.has(place)) ?? free[0]);
  }
  return [...given, ...resting];
}
