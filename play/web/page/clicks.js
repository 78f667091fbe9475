// A double click does no more than a single one.

/** The class of a button that is meant to be clicked in quick succession. */
export const repeating = "repeats";

// The later clicks are dropped wherever they land: by then a dialog may have opened under the
// pointer, or closed and left the board there.
let isSpent = false;
addEventListener(
  "click",
  (event) => {
    const { detail, target } = event;
    if (detail === 1) {
      isSpent = target instanceof Element && target.closest(`button:not(.${repeating})`) !== null;
    } else if (detail > 1 && isSpent) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/**
 * Gives `action`, which now does nothing while it is still under way. Keys and some touch screens
 * do not count their clicks.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} action
 * @returns {(...given: Given) => Promise<void>}
 */
export function singly(action) {
  let isUnderWay = false;
  return async (...given) => {
    if (isUnderWay) return;
    isUnderWay = true;
    try {
      await action(...given);
    } finally {
      isUnderWay = false;
    }
  };
}
