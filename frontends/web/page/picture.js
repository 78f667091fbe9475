// Exports a board as a picture that needs no style sheet.
import { html } from "./dom.js";

const pixels = 1200;
const looks =
  `fill stroke stroke-width stroke-linecap stroke-linejoin stroke-dasharray paint-order opacity
  stop-color font-family font-size font-weight text-anchor dominant-baseline display`.split(/\s+/);

/** @param {Element} original */
function styledCopy(original) {
  const copy = /** @type {Element} */ (original.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [index, part] of [original, ...original.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(part);
    for (const look of looks) {
      copies[index].setAttribute(
        look,
        style.getPropertyValue(look).replace(/url\(".*(#.*)"\)/, "url($1)"),
      );
    }
  }
  for (const part of copy.querySelectorAll(".target, .cursor, .ghost")) part.remove();
  return copy;
}

/** @type {(board: SVGSVGElement, asPixels: boolean) => Promise<Blob>} */
export async function boardPicture(board, asPixels) {
  const { width, height } = board.viewBox.baseVal;
  const size = { width: pixels, height: Math.round((pixels * height) / width) };
  const picture = styledCopy(board);
  picture.prepend(
    ...[...document.querySelectorAll("radialGradient, linearGradient")].map(styledCopy),
  );
  for (const [name, value] of Object.entries(size)) picture.setAttribute(name, `${value}`);
  for (const name of ["tabindex", "role", "aria-label"]) picture.removeAttribute(name);
  const drawing = new Blob([new XMLSerializer().serializeToString(picture)], {
    type: "image/svg+xml",
  });
  if (!asPixels) return drawing;
  const image = html("img", { src: URL.createObjectURL(drawing) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(size.width, size.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}
