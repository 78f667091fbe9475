// Makes a double click act like a single click, and a held Enter like one press.

/** The class of a button that is meant to be clicked in quick succession. */
export const repeating = "repeats";

/** @type {(event: Event, selector: string) => boolean} */
const isOn = ({ target }, selector) =>
  target instanceof Element && target.closest(selector) !== null;

// Later clicks are dropped wherever they land, since a dialog may have opened or closed under the
// pointer. They count only if they begin and land on repeating buttons.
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
 * Wraps `action` so that calls are ignored while it is still running. This is needed because keys
 * and some touch screens do not count their clicks.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} action
 * @returns {(...given: Given) => Promise<void>}
 */
export function withoutOverlap(action) {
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
