// Opens a game of the explorer's file as a study, with whatever has been written in it before.
import { Session } from "./session.js";
import { entries } from "./shelf.js";
/** @import {Explorer} from "./explorer.js" */
/** @import {SessionView} from "./types.js" */

/** @param {SessionView} view */
const identityOf = ({ facts, main }) =>
  JSON.stringify([facts.black, facts.white, facts.event, facts.date, main.setup, main.moves]);

/** @type {(game: SessionView, file: string | undefined, number: number) => Promise<Session | undefined>} */
async function annotated(game, file, number) {
  const studies = (await entries("review")).filter(({ isCopy }) => !isCopy);
  const known = studies.find(({ extra }) => extra.fingerprint === game.fingerprint);
  if (known) return Session.restore(known.id);
  // Studies that were stored without a fingerprint have only their place in some file.
  for (const { id, extra } of studies) {
    if (extra.fingerprint || extra.number !== number) continue;
    const study = await Session.restore(id).catch(() => undefined);
    if (study && (extra.file === file || identityOf(study.view) === identityOf(game))) return study;
  }
  return undefined;
}

/**
 * @param {Explorer} explorer
 * @param {number} number From 1.
 * @param {{assumptions?: string[], after?: number}} how It is shown `after` so many of its moves.
 */
export async function studyOfGame(explorer, number, { assumptions = [], after }) {
  const file = explorer.source?.id;
  const game = await explorer.game(number);
  const study =
    (await annotated(game, file, number)) ?? Session.from("review", game, { assumptions }, true);
  await study.remember({ file, number, fingerprint: game.fingerprint });
  if (after === undefined) return study;
  await study.act({ action: "go", node: 0 });
  if (after === 0) return study;
  // By its moves, since the study may have another main line by now.
  await study.act({ action: "line", words: game.main.moves.slice(0, after) });
  await study.act(({ line }) => ({
    action: "go",
    node: line.find((step) => step.number === after)?.node,
  }));
  return study;
}
