// Saves a session's record, or a picture of its board, as a file.
import { ask, download, html, notify, select } from "./dom.js";
import { boardPicture } from "./picture.js";
/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */

/** Returns the source file's name, or else one made of the game, players and time. @param {Session} session */
function stemOf({ view, entry }) {
  const { black, white } = view.facts;
  const when = new Date(entry.changed || Date.now()).toLocaleString("sv").slice(0, 19);
  const parts = entry.extra.name
    ? [entry.extra.name]
    : [view.position.kind, black, white, when.replaceAll(":", "")];
  return parts
    .filter(Boolean)
    .map((part) => `${part}`.replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 60))
    .join("-");
}

/** @param {Session} session */
export async function saveSgf(session) {
  await session
    .act(() => false)
    .catch(() => notify("The file lacks your last comment, since the server does not answer."));
  download(`${stemOf(session)}.sgf`, session.sgf);
}

/** @type {(session: Session, board: Board) => void} */
export function askToExport(session, board) {
  const format = select(
    "Format",
    [
      [".png", "A picture of the board (PNG)"],
      [".svg", "A drawing of the board (SVG)"],
      [".lib", "RenLib library (.lib)"],
      [".psq", "Piskvork record (.psq)"],
      [".txt", "Move list (.txt)"],
    ],
    ".png",
    () => {},
  );
  async function submit() {
    const extension = format.value;
    if (extension === ".png" || extension === ".svg") {
      const move = session.view.line.find(({ node }) => node === session.view.state.node)?.number;
      const picture = await boardPicture(board.element, extension === ".png");
      return download(`${stemOf(session)}-move-${move}${extension}`, picture);
    }
    const { bytes, warning } = await session.exported(extension);
    const content = Uint8Array.from(bytes, (letter) => letter.charCodeAt(0));
    download(stemOf(session) + extension, new Blob([content]));
    if (warning) notify(warning);
  }
  ask(
    "Export",
    "Save",
    submit,
    format,
    html("p", { className: "faint" }, "Only SGF holds everything."),
  );
}
