// The Review view: step through a record, see where it was won and lost, and try other moves.
import * as api from "./api.js";
import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { box, button, download, fill, html, select, span } from "./dom.js";
import { firstGame } from "./games.js";
import { share } from "./links.js";
import { MoveList } from "./move_list.js";
import { availableSeat, PlayerPicker } from "./player_picker.js";
import { recordInput } from "./record_input.js";
import { remember } from "./store.js";
import { Thinking } from "./thinking.js";
import { Timeline } from "./timeline.js";
import { capital, describe, gameName, outcome, percent } from "./words.js";
/** @import {GameRecord, Judgement, Line, Seat} from "./types.js" */

const analysisMilliseconds = 10_000;

const defaults = {
  record: /** @type {GameRecord} */ ({ game: firstGame, moves: [] }),
  line: /** @type {Line} */ ({ game: firstGame, moves: [] }),
  cursor: 0,
  analyst: /** @type {Seat} */ ({ player: "full" }),
  judgements: /** @type {Judgement[]} */ ([]),
};

/** @type {(record: GameRecord) => string} */
const titleOf = ({ black, white, result, moves }) =>
  `${black || white ? `${black ?? "?"} – ${white ?? "?"}. ` : ""}${outcome(result)}, ${moves.length} moves`;

export async function reviewView() {
  const [saved, restored] = await Timeline.restore("review", defaults);
  let { record, analyst, judgements } = saved;
  let timeline = restored;
  let isActive = false;
  let judging = new AbortController();

  /** @param {Promise<unknown>} change */
  const after = async (change) => {
    await change;
    await analyse();
  };
  /** @param {(cursor: number) => number} choose */
  const go = (choose) => after(timeline.go(choose));
  const backToGame = async (cursor = shared()) => {
    timeline = await Timeline.open(record, cursor);
    await analyse();
  };

  const thinking = new Thinking("review.options", draw);
  const board = new Board((point) => after(timeline.place([point])));
  const moves = new MoveList((cursor) => go(() => cursor));
  const chart = new Chart(
    "Black's win chance",
    130,
    (x) => record.moves.length > 0 && backToGame(Math.max(Math.round(x), 0)),
  );
  const picker = new PlayerPicker(
    "Analyst",
    (seat) => {
      analyst = seat;
      judgements = [];
      return restart();
    },
    true,
  );
  const status = html("div", { className: "status", role: "status" });
  const games = box("picker");
  const remark = html("p", { className: "faint" });
  const steps = {
    Home: button("⇤", () => go(() => 0), { ariaLabel: "First position" }),
    ArrowLeft: button("←", () => go((cursor) => cursor - 1), { ariaLabel: "Previous move" }),
    ArrowRight: button("→", () => go((cursor) => cursor + 1), { ariaLabel: "Next move" }),
    End: button("⇥", () => go(() => Infinity), { ariaLabel: "Last position" }),
  };
  const back = button("Back to the game", () => backToGame(), { className: "primary" });
  const save = button("Save SGF", async () => {
    const shown = isVariation() ? { ...record, moves: timeline.end.moves, result: null } : record;
    download("game.sgf", await api.sgf(shown));
  });

  const link = button("Link", () => share(timeline.end, timeline.cursor));

  /** How many moves the line on show has in common with the record. */
  function shared() {
    const first = timeline.end.moves.findIndex((move, index) => move !== record.moves[index]);
    return first < 0 ? timeline.end.moves.length : first;
  }
  const isVariation = () => shared() < timeline.end.moves.length;

  function draw() {
    const { position, end, cursor } = timeline;
    const common = shared();
    const mistakes = judgements.filter(({ mistake }) => mistake);
    const mistake = cursor <= common ? mistakes.find(({ number }) => number === cursor) : undefined;
    const place =
      cursor > common && record.moves.length > 0
        ? "Variation"
        : `Move ${cursor} of ${end.moves.length}`;
    const rules = gameName(position) + (record.rules_assumed ? " (assumed)" : "");
    const assumptions = (record.assumptions ?? []).map((text) => box("faint", text));
    fill(status, describe(position), box("faint", `${rules} · ${place}`), ...assumptions);
    fill(
      remark,
      mistake &&
        span(
          "bad",
          `${capital(mistake.color)}'s ${mistake.move} is a mistake; ${mistake.best} was best.`,
        ),
      !mistake &&
        (record.moves.length > 0 ? record.comment : "Open a record, or place stones to analyse."),
    );
    steps.Home.disabled = steps.ArrowLeft.disabled = cursor === 0;
    steps.End.disabled = steps.ArrowRight.disabled = cursor === end.moves.length;
    back.hidden = !isVariation() || record.moves.length === 0;
    moves.show(
      timeline,
      mistakes.map(({ number }) => number).filter((number) => number <= common),
    );
    board.show({ ...thinking.scene(position, true), ringed: mistake ? [mistake.best] : [] });
    /** @param {Judgement} judgement */
    const sample = ({ number, black_win_chance }) => ({ x: number, y: black_win_chance });
    chart.show({
      series: [
        {
          name: "Black's win chance",
          color: "#2a9d8f",
          samples: judgements.toReversed().map(sample),
        },
      ],
      marks: mistakes.map(sample),
      xRange: [0, Math.max(record.moves.length, 1)],
      yRange: [0, 1],
      xText: String,
      yText: percent,
      cursor: Math.min(cursor, common),
      legend: 1,
      empty: "The win chance over a game appears here.",
    });
  }

  function keep() {
    remember("review", {
      record,
      line: api.lineOf(timeline.end),
      cursor: timeline.cursor,
      analyst,
      judgements,
    });
  }

  async function analyse() {
    keep();
    thinking.clear();
    draw();
    const { position } = timeline;
    if (isActive && position.to_move)
      await thinking.run("Analysis", position, analyst, analysisMilliseconds);
  }

  async function judge() {
    judging.abort();
    judging = new AbortController();
    if (!isActive || record.moves.length === 0 || judgements.at(-1)?.number === 1) return;
    judgements = [];
    for await (const judgement of api.review(record, analyst, judging.signal)) {
      judgements.push(judgement);
      keep();
      draw();
    }
  }

  async function restart() {
    const roster = await api.roster(record.game);
    analyst = availableSeat(analyst, roster);
    if (!picker.element.contains(document.activeElement)) picker.show(analyst, roster);
    if (!games.querySelector("select")) fill(games, record.moves.length > 0 && titleOf(record));
    void judge();
    void analyse();
  }

  /** @type {(chosen: GameRecord, cursor?: number) => Promise<void>} */
  async function load(chosen, cursor) {
    timeline = await Timeline.open(chosen, cursor);
    judging.abort();
    record = chosen;
    judgements = [];
    await restart();
  }

  /** @type {(records: GameRecord[], index?: number, cursor?: number) => Promise<void>} */
  function open(records, index = 0, cursor = undefined) {
    /** @type {[number, string][]} */
    const titles = records.map((each, number) => [number, `${number + 1}. ${titleOf(each)}`]);
    fill(
      games,
      records.length > 1 &&
        select("Game", titles, index, (number) => load(records[Number(number)])),
    );
    return load(records[index], cursor);
  }

  const element = box("table", status, board.element);
  const controls = box(
    "card",
    box("row even", ...Object.values(steps), save, link),
    back,
    chart.element,
    remark,
  );
  const source = box(
    "card",
    recordInput(element, open),
    games,
    box("seat", span("faint", "Analyst"), picker.element),
  );
  element.append(box("side", controls, source, thinking.element, moves.element));
  /** @param {boolean} active */
  const setActive = (active) => {
    isActive = active;
    return restart();
  };
  return {
    element,
    keys: steps,
    open,
    enter: () => setActive(true),
    leave: () => setActive(false),
  };
}
