// A double click does no more than a single one, and a held Enter no more than a press.

/** The class of a button that is meant to be clicked in quick succession. */
export const repeating = "repeats";

/** @type {(event: Event, selector: string) => boolean} */
const isOn = ({ target }, selector) =>
  target instanceof Element && target.closest(selector) !== null;

// The later clicks are dropped wherever they land: by then a dialog may have opened under the
// pointer, or closed and left the board there. Only from one repeating button to another do they count.
let beganOnButton = false;
let beganOnRepeating = false;
addEventListener(
  "click",
  (event) => {
    const isRepeating = isOn(event, `.${repeating}`);
    if (event.detail === 1) {
      beganOnButton = isOn(event, "button");
      beganOnRepeating = isRepeating;
    } else if (event.detail > 1 && beganOnButton && !(beganOnRepeating && isRepeating)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
addEventListener(
  "keydown",
  (event) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && isOn(event, `button:not(.${repeating}), input, select`)) event.preventDefault();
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
