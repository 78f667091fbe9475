// Maps keys to a view's buttons.

/** @param {() => Record<string, HTMLButtonElement | undefined>} currentKeys */
export function listenForKeys(currentKeys) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isList = target instanceof HTMLSelectElement;
    const isTyping =
      target instanceof Element && target.closest("dialog, textarea, input:not([type=checkbox])");
    // The up and down keys belong to a list that has the focus.
    if (isTyping || (isList && (key === "ArrowUp" || key === "ArrowDown"))) return;
    const pressed = currentKeys()[key.length === 1 ? key.toLowerCase() : key];
    if (event.ctrlKey || event.metaKey || event.altKey || !pressed) return;
    event.preventDefault();
    // Firefox passes the key to a list anyway, unless the list has lost the focus.
    if (isList) target.blur();
    if (!pressed.closest("[hidden]")) pressed.click();
  });

  // A list that was used with a pointer gives up the focus, so that the keys work again.
  let usesPointer = false;
  addEventListener("pointerdown", () => (usesPointer = true), { capture: true });
  addEventListener("keydown", () => (usesPointer = false), { capture: true });
  addEventListener("change", ({ target }) => {
    if (usesPointer && target instanceof HTMLSelectElement) target.blur();
  });
}
