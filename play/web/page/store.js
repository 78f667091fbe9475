// What outlasts a reload. The prefix holds the version of the stored shapes.
const prefix = "tengen.1.";

/**
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {T}
 */
export const recall = (key, defaults) => ({
  ...defaults,
  ...JSON.parse(localStorage.getItem(prefix + key) ?? "{}"),
});

/** @type {(key: string, value: object) => void} */
export const remember = (key, value) => localStorage.setItem(prefix + key, JSON.stringify(value));
