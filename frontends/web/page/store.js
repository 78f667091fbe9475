// Stores small settings that survive a reload; saved_games.js stores games. The prefix holds the
// format's version. If a browser allows no storage, the page still works but saves nothing. Sites
// that share a host are kept apart by their folders.
const prefix = `tengen.1.${new URL(".", import.meta.url).pathname.slice(1)}`;

/** @param {"localStorage" | "sessionStorage"} storage */
function within(storage) {
  return {
    /** @type {<T extends object>(key: string, defaults: T) => T} */
    recall(key, defaults) {
      try {
        return { ...defaults, ...JSON.parse(window[storage].getItem(prefix + key) ?? "{}") };
      } catch {
        return defaults;
      }
    },
    /** @type {(key: string, value: object) => void} */
    remember(key, value) {
      try {
        window[storage].setItem(prefix + key, JSON.stringify(value));
      } catch (error) {
        console.warn(error);
      }
    },
    /** @param {string} key */
    forget(key) {
      try {
        window[storage].removeItem(prefix + key);
      } catch (error) {
        console.warn(error);
      }
    },
  };
}

export const { recall, remember, forget } = within("localStorage");
export const { recall: recallInTab, remember: rememberInTab } = within("sessionStorage");
