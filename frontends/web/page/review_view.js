// The Review view: a study board. It joins a session with the analysis, the review and the explorer.
import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { moveFor } from "./board_layers.js";
import { repeating } from "./clicks.js";
import { ask, box, button, fill, html, option, select, span } from "./dom.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { studyOfGame } from "./file_games.js";
import { migrateFirstRelease } from "./first_release.js";
import { askForBoard } from "./game_dialog.js";
import { describeMistake, GameReview, placeIn } from "./game_review.js";
import { firstGame } from "./games.js";
import { share } from "./links.js";
import { MoveList } from "./move_list.js";
import { Notes } from "./notes.js";
import { availableSeat, PlayerPicker } from "./player_picker.js";
import { recordInput, ruleChoices } from "./record_input.js";
import { Retry } from "./retry.js";
import { newId } from "./saved_games.js";
import { showSavedGames } from "./saved_games_dialog.js";
import { askToExport, saveSgf } from "./saving.js";
import { Session } from "./session.js";
import { recall, remember } from "./store.js";
import { capital, colors, gameName, opposite, titleOf } from "./words.js";
/** @import {Entry, Source} from "./saved_games.js" */
/** @import {Action, Color, Line, Seat, SessionView} from "./types.js" */

export async function reviewView() {
  await migrateFirstRelease("review");
  let session =
    (await Session.latest("review")) ??
    Session.from("review", await api.withRetries(() => api.start({ game: firstGame })));
  let { analyst } = recall("analyst", { analyst: /** @type {Seat} */ ({ player: "full" }) });
  let isActive = false;
  /** The current game as its file has it, if it was opened with the user's notes. @type {Session | undefined} */
  let withoutNotes;

  /** @param {Action | ((view: SessionView) => Action | false | undefined)} action */
  const act = (action) => session.act(action).finally(follow);
  /** @param {(view: SessionView, depth: number) => number | undefined} choose */
  const go = (choose) =>
    act((view) => {
      const node = choose(view, placeIn(view).depth);
      return node !== undefined && { action: "go", node };
    });
  /** @param {number} offset */
  const goBeside = (offset) =>
    go(
      ({ siblings, state }) =>
        siblings[siblings.findIndex(({ node }) => node === state.node) + offset]?.node,
    );

  /** @type {unknown} */
  let drawn;
  const board = new Board(click);
  const moves = new MoveList((node) => go(() => node));
  const analysis = new Analysis(act, drawBoard);
  const gameReview = new GameReview({
    go: (node) => go(() => node),
    again: () => gameReview.run(session, analyst, true),
    onChange() {
      retry.follow(gameReview.moves);
      draw();
    },
  });
  const notes = new Notes(act, (text) => session.write(text).then(draw));
  notes.tool.onchange = drawBoard;
  const retry = new Retry(act);
  const editor = new Editor(follow, (line) => openLine(line));
  const explorer = new Explorer(
    (words) => act({ action: "say", words }),
    (number, after) => openFromFile(number, { after }),
  );
  await explorer.restore();
  const picker = new PlayerPicker(
    "Analyst",
    (seat) => {
      remember("analyst", { analyst: (analyst = seat) });
      return restart();
    },
    true,
  );
  const rules = select("Rules", ruleChoices, "", changeRules);
  const status = html("div", { className: "status", role: "status" });
  const about = box("stack");
  const remark = html("p", { className: "bad" });
  const steps = {
    Home: button("⇤", () => go(() => 0), { ariaLabel: "First position" }),
    ArrowLeft: button("←", () => go(({ line }, depth) => line[depth - 1]?.node), {
      ariaLabel: "Previous move",
    }),
    ArrowRight: button("→", () => go(({ line }, depth) => line[depth + 1]?.node), {
      ariaLabel: "Next move",
    }),
    End: button("⇥", () => go(({ state }) => state.tip), { ariaLabel: "Last position" }),
    ArrowUp: button("↑", () => goBeside(-1), { ariaLabel: "Previous variation" }),
    ArrowDown: button("↓", () => goBeside(1), { ariaLabel: "Next variation" }),
  };
  for (const step of Object.values(steps)) step.className = repeating;
  const showWin = button("Show the win", addWinningLine);
  const back = button("Back to the game", backToGame, { className: "primary" });
  const openPlain = button("Open without my notes", () => withoutNotes && change(withoutNotes));
  const tryAgain = button("Retry my mistakes", askToRetry);

  /** @param {string} point */
  function click(point) {
    const { position } = session.view;
    const tool = notes.tool.value;
    const move = moveFor(position, point);
    const isFree = move !== undefined;
    if (editor.position) return editor.click(point);
    if (retry.mistake && !retry.isSolved) return isFree && retry.attempt(position, move, analyst);
    if (tool === "exclude") return isFree && analysis.toggle(move);
    if (tool !== "move") return act({ action: "mark", words: point, text: tool });
    return act((view) => {
      const words = moveFor(view.position, point);
      if (!words || view.to_act === null) return false;
      return { action: "say", words };
    });
  }

  async function backToGame() {
    const { line, shared, main_nodes: nodes } = session.view;
    await session.act({ action: "go", node: nodes.at(-1) });
    await go(() => line[shared - 1].node);
  }

  /** Returns the mistake that led to the current position. @param {SessionView} view */
  const mistakeIn = ({ state }) =>
    retry.mistake ? undefined : gameReview.mistakes.find(({ node }) => node === state.node);

  /** Adds the win that the mistake allows as the current line, and plays its first stone. */
  async function addWinningLine() {
    const { line, color, move } = mistakeIn(session.view) ?? {};
    if (!line || !color) return;
    const text = `After ${move}, ${capital(opposite(color))} wins by force, in ${line.length} by this line.`;
    const here = session.view.state.node;
    await session.act(({ state }) => state.node === here && { action: "line", words: line, text });
    await go((view, depth) => view.line[depth + 1]?.node);
  }

  function askToRetry() {
    const sides = colors.filter((color) =>
      gameReview.mistakes.some((each) => each.color === color),
    );
    /** @param {string} side */
    const begin = (side) => retry.begin(gameReview.moves, /** @type {Color} */ (side));
    if (sides.length === 1) return begin(sides[0]);
    const { facts } = session.view;
    /** @type {[string, string][]} */
    const names = sides.map((color) => [
      color,
      [capital(color), facts[color]].filter(Boolean).join(": "),
    ]);
    const side = select(
      "Whose mistakes",
      names,
      facts.white === "Person" ? "white" : "black",
      () => {},
    );
    ask("Retry my mistakes", "Begin", () => begin(side.value), side);
  }

  /** Changes the current game's rules, and those of its file's other games that state none. @param {string} game */
  async function changeRules(game) {
    await act({ action: "rules", text: game });
    if (explorer.current > 0) await explorer.assume(game);
    delete session.entry.extra.judged;
    await restart();
  }

  /** @returns {void} */
  function drawBoard() {
    // The session changes before it is saved, and the board must not be drawn ahead of the panels.
    if (session.view !== drawn) return draw();
    const { position, marks, children } = session.view;
    const edited = editor.position;
    if (edited) return board.show({ position: edited, open: true });
    const mistake = mistakeIn(session.view);
    const marked = notes.tool.value === "exclude" ? "moves" : "points";
    board.show({
      ...analysis.thinking.boardState(position, true),
      marking: retry.mistake || notes.tool.value === "move" ? undefined : marked,
      marks,
      branches: children.length > 1 ? children.flatMap(({ move }) => move ?? []) : [],
      excluded: analysis.excluded,
      ringed: mistake ? [mistake.best] : [],
    });
  }

  function draw() {
    const { view, entry } = session;
    drawn = view;
    const { position, facts, state, siblings } = view;
    const { depth, number, isVariation } = placeIn(view);
    const { note } = view.line[depth];
    const place = isVariation ? `Variation, move ${number}` : `Move ${number} of ${facts.length}`;
    const game = gameName(position) + (facts.rules_assumed ? " (assumed)" : "");
    fill(
      status,
      editor.position ? "Setting up." : view.status,
      box(
        "faint",
        [game, place, depth > 0 && note, !editor.position && position.tally]
          .filter(Boolean)
          .join(" · "),
      ),
    );
    const assumptions = /** @type {string[]} */ (entry.extra.assumptions ?? []);
    const details = [
      [facts.event, facts.date].filter(Boolean).join(", "),
      facts.about,
      state.node > 0 && facts.comment,
    ];
    fill(
      about,
      box("name", session.isEmpty ? "Open a record, or place stones to analyse." : titleOf(facts)),
      ...[...details, ...assumptions].map((text) => text && box("faint name", text)),
    );
    if (![...rules.options].some(({ value }) => value === position.kind))
      rules.append(Object.assign(option(position.kind, position.title), { disabled: true }));
    rules.value = position.kind;
    gameReview.show(session);
    const { mistakes } = gameReview;
    const mistake = mistakeIn(view);
    fill(remark, mistake && describeMistake(mistake));
    showWin.hidden = !mistake?.line?.length;
    steps.Home.disabled = steps.ArrowLeft.disabled = state.node === 0;
    steps.End.disabled = steps.ArrowRight.disabled = state.node === state.tip;
    steps.ArrowUp.disabled = (siblings.at(0)?.node ?? state.node) === state.node;
    steps.ArrowDown.disabled = (siblings.at(-1)?.node ?? state.node) === state.node;
    back.hidden = view.shared === view.line.length;
    openPlain.hidden = !withoutNotes;
    tryAgain.hidden = mistakes.length === 0;
    editor.element.hidden = !editor.position;
    retry.element.hidden = !retry.mistake;
    for (const part of studyParts) part.hidden = Boolean(editor.position ?? retry.mistake);
    notes.show(view, session.comment);
    moves.show(
      view,
      mistakes.map(({ node }) => node),
    );
    drawBoard();
  }

  /** Brings everything up to date with the session. */
  function follow() {
    const isAside = !isActive || editor.position || retry.mistake;
    const position = isAside ? undefined : session.view.position;
    explorer.current =
      explorer.source?.id === session.entry.extra.file
        ? Number(session.entry.extra.number ?? 0)
        : 0;
    draw();
    void analysis.follow(position, analyst);
    void explorer.show(position);
  }

  async function restart() {
    gameReview.stop();
    if (!isActive) return follow();
    const roster = await api.roster(session.view.position.game);
    const available = availableSeat(analyst, roster);
    if (available !== analyst || !picker.element.contains(document.activeElement))
      picker.show(available, roster);
    analyst = available;
    follow();
    if (isActive) void gameReview.run(session, analyst);
  }

  /** @param {Session} next @param {Session} [copy] Its game as a file has it. */
  async function change(next, copy) {
    gameReview.stop();
    await next.keep(session);
    session = next;
    withoutNotes = copy;
    retry.end();
    notes.tool.value = "move";
    editor.edit(undefined);
    await restart();
  }

  /** @type {(view: SessionView, extra?: Entry["extra"], isCopy?: boolean) => Promise<void>} */
  const study = (view, extra, isCopy) => change(Session.from("review", view, extra, isCopy));

  /** The `cursor` counts moves or, if the line has an `sgf`, nodes. @type {(line: Line & {sgf?: string}, cursor?: number) => Promise<void>} */
  async function openLine(line, cursor) {
    const view = await (line.sgf
      ? api.reopen(line.sgf)
      : api.start({ ...api.lineOf(line), opening: line.opening }));
    const nodes = line.sgf ? view.line.map(({ node }) => node) : view.main_nodes;
    const node = cursor === undefined ? undefined : nodes.at(Math.max(cursor, 0));
    const there =
      node === undefined ? view : await api.start({ session: view.session, action: "go", node });
    await study({ ...there, sgf: view.sgf });
  }

  /** @param {Parameters<typeof studyOfGame>} given */
  async function openGame(...given) {
    // A comment that was just typed may belong to the same game, so it is saved first.
    await session.act(() => false).catch(console.warn);
    const { study, copy } = await studyOfGame(...given);
    await change(study, copy);
  }

  /** @type {(number: number, how: {assumptions?: string[], after?: number}) => Promise<void>} */
  async function openFromFile(number, { assumptions = [], after }) {
    const file = explorer.source?.id;
    const game = await explorer.game(number);
    await openGame(game, { file, number, assumptions }, { after, rules: explorer.source?.game });
  }

  /** @param {Source} source */
  async function openSource(source) {
    const file = await api.open(source);
    const { count, assumptions } = file;
    if (count > 1)
      return Promise.all([
        explorer.use({ ...source, id: newId(), version: 2 }, file),
        openFromFile(1, { assumptions }),
      ]);
    const name = source.name.replace(/\.\w+$/, "");
    const game = await api.start({ file: file.file });
    await openGame(game, { name, assumptions }, { rules: source.game });
  }

  /** @param {string} id */
  const reopen = async (id) => change(await Session.restore(id));

  /** Loads the changes that another tab has made to this study. */
  async function catchUp() {
    const shown = session;
    if (!isActive || !(await shown.isBehind())) return;
    const newer = await Session.restore(shown.entry.id);
    if (session === shown) await change(newer, withoutNotes);
  }
  addEventListener("focus", catchUp);

  const element = box("table study", box("stage", box("head", status), board.element));
  const files = box(
    "row even tools",
    ...recordInput(element, openSource),
    button("New…", () =>
      askForBoard(session.view.position, (game) => openLine({ game, moves: [] })),
    ),
    button("Set up…", () => editor.edit(session.view.position)),
    button("Games…", () => showSavedGames("review", session.entry.id, reopen)),
    button("Save SGF", () => saveSgf(session)),
    button("Export…", () => askToExport(session, board)),
    button("Link", () => share(session.view)),
  );
  moves.element.append(notes.element);
  const right = [
    box("card first", box("row even", ...Object.values(steps)), back, remark, showWin),
    analysis.thinking.element,
    moves.element,
  ];
  const left = [
    box("card first", files),
    box(
      "card",
      about,
      openPlain,
      gameReview.element,
      tryAgain,
      box("field", span("faint", "Analyst"), picker.element),
      box("field", span("faint", "Rules"), rules),
    ),
  ];
  const studyParts = [...right, ...left];
  element.append(
    box(
      "side",
      box("column", editor.element, retry.element, ...right),
      box("column left", left[0], explorer.element, left[1]),
    ),
  );
  /** @param {boolean} active */
  const setActive = (active) => {
    isActive = active;
    return restart();
  };
  return {
    element,
    keys: steps,
    openLine,
    /** @param {string} sgf */
    openCopy: async (sgf) => study(await api.reopen(sgf), {}, true),
    enter: () => Promise.all([setActive(true), catchUp()]),
    leave: () => setActive(false),
  };
}
