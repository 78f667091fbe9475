// What outlasts a reload. The prefix holds the version of the stored shapes. Where a browser allows
// no storage, the page works and forgets. Sites that share a host are kept apart by their folders.
const prefix = `tengen.1.${new URL(".", import.meta.url).pathname.slice(1)}`;

/**
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {T}
 */
export function recall(key, defaults) {
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(prefix + key) ?? "{}") };
  } catch {
    return defaults;
  }
}

/** @type {(key: string, value: object) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}
