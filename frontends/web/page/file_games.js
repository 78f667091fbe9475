// Opens a file's game as a study, with any notes that the user has made on it before.
import { notify } from "./dom.js";
import { entries, load } from "./saved_games.js";
import { Session } from "./session.js";
/** @import {Entry} from "./saved_games.js" */
/** @import {SessionView} from "./types.js" */

/**
 * A game's source: a `file` of several games and its `number` there, from 1, or else the `name` of
 * a file with only this game, which is empty if it was pasted.
 * @typedef {{file?: string, number?: number, name?: string, assumptions?: string[]}} Origin
 */

/** @param {SessionView} view */
const factsOf = ({ facts }) => [facts.black, facts.white, facts.event, facts.date];

/** Unlike the fingerprint, this survives a change to the comments or variations. @param {SessionView} view */
const identityOf = (view) => JSON.stringify([...factsOf(view), view.main.setup, view.main.moves]);

/**
 * Earlier releases stored a study with only its origin, so this matches those by their content.
 * @type {(studies: Entry[], copy: Session, origin: Origin) => Promise<Session | undefined>}
 */
async function storedWithOriginOnly(studies, copy, { file, number, name }) {
  const game = copy.view;
  /** @param {Entry} entry */
  const hasSamePlace = ({ extra }) =>
    number ? extra.number === number : Boolean(name) && extra.name === name;
  const candidates = studies
    .filter(({ extra }) => !extra.identity && (extra.number ?? extra.name) !== undefined)
    .filter(({ title }) => title.includes(game.facts.black) && title.includes(game.facts.white))
    .sort((a, b) => Number(hasSamePlace(b)) - Number(hasSamePlace(a)));
  for (const entry of candidates) {
    // This study is about another game of the same file.
    if (file && entry.extra.file === file) continue;
    const study = await Session.restore(entry.id).catch(() => undefined);
    if (!study || `${factsOf(study.view)}` !== `${factsOf(game)}`) continue;
    if (identityOf(study.view) !== identityOf(game)) {
      // Without names, a short game would be found in any study that begins with its moves.
      if (!hasSamePlace(entry) && !factsOf(game).some(Boolean)) continue;
      const { main_line } = await copy.findIn(study);
      if (main_line.length < game.line.length) continue;
    }
    return study;
  }
  return undefined;
}

/** Returns the study with notes on this game, if there is one. @type {(copy: Session, origin: Origin) => Promise<Session | undefined>} */
async function annotated(copy, origin) {
  const { fingerprint, identity } = copy.entry.extra;
  const { file, number } = origin;
  const studies = (await entries("review")).filter(
    ({ isCopy, revision }) => !isCopy && revision > 1,
  );
  const known = studies.find(
    ({ extra }) =>
      extra.fingerprint === fingerprint || (file && extra.file === file && extra.number === number),
  );
  const study = await (known
    ? Session.restore(known.id).catch((error) =>
        notify(`Your notes are still under Games…, but cannot be opened now: ${error.message}`),
      )
    : storedWithOriginOnly(studies, copy, origin));
  if (study || known) return study || undefined;
  const other = studies.find(
    ({ extra }) => extra.identity === identity && (!file || extra.file !== file),
  );
  // The file may be an export of that same study.
  if (other && (await load(other.id))[1] !== copy.sgf)
    notify("Your notes on another version of this game are under Games…");
  return undefined;
}

/** Moves the study to the node that matches `node` on the main line of `copy`. @type {(study: Session, copy: Session, node: number) => Promise<void>} */
async function goToMatchingNode(study, copy, node) {
  const { main_line: matches } = await copy.findIn(study);
  const steps = copy.view.line.slice(0, node + 1);
  await study.act({ action: "go", node: matches.slice(0, steps.length).at(-1) });
  // Moves that have been deleted from the study are played again.
  for (const { move } of steps.slice(matches.length)) {
    if (move) await study.act(move === "pass" ? { action: move } : { action: "say", words: move });
  }
}

/**
 * Returns the `study` to show and, if that differs from the file, an unchanged `copy`.
 * @param {SessionView} game
 * @param {Origin} origin
 * @param {{after?: number, rules?: string}} how It is shown `after` so many of its moves. The
 * `rules` are those that the file was to be read as.
 * @returns {Promise<{study: Session, copy?: Session}>}
 */
export async function studyOfGame(game, origin, { after, rules }) {
  const { fingerprint, main_nodes: nodes } = game;
  const extra = { assumptions: [], ...origin, fingerprint, identity: identityOf(game) };
  const copy = Session.from("review", game, extra, true);
  const study = await annotated(copy, origin);
  if (after !== undefined) await copy.act({ action: "go", node: nodes[after] });
  if (!study) {
    // A single game stays saved, since no open file has it.
    copy.entry.isCopy = origin.file !== undefined;
    return { study: copy };
  }

  const known = study.entry.extra;
  const isFirstTime = origin.file === undefined || known.file !== origin.file;
  const isSure = known.fingerprint === fingerprint || (await copy.findIn(study)).is_whole;
  const { file = known.file, number = known.number, name } = origin;
  await study.remember({ file, number, name: known.name || name, ...(isSure && { fingerprint }) });
  if (after !== undefined || name === "") await goToMatchingNode(study, copy, copy.view.state.node);
  const hasOtherRules = () => study.view.position.kind !== game.position.kind;
  if (isFirstTime && rules && hasOtherRules()) {
    delete known.judged;
    await study.act({ action: "rules", text: rules }).catch(console.warn);
  }
  if (isFirstTime && (!isSure || (hasOtherRules() && !game.facts.rules_assumed))) {
    const what = isSure ? "other rules" : "comments or variations that it lacks";
    notify(`This is your study of the game. The file has ${what}: see "Open without my notes".`);
  }
  return { study, copy: study.sgf === copy.sgf ? undefined : copy };
}
