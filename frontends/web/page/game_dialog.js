// Asks which game to play and on which board, and for a match also the opponent and the clock.
import * as api from "./api.js";
import { ask, box, fill, html, option, select } from "./dom.js";
import { games } from "./games.js";
import { availableSeat, PlayerPicker } from "./player_picker.js";
import { ruleNames } from "./words.js";
/** @import {Terms} from "./match.js" */
/** @import {Position} from "./types.js" */

/** @type {(value: number, min: number, max: number, step?: string) => HTMLInputElement} */
const number = (value, min, max, step = "1") =>
  html("input", {
    type: "number",
    min: `${min}`,
    max: `${max}`,
    step,
    required: true,
    value: `${value}`,
  });

/** @type {(name: string, control: HTMLElement) => HTMLElement} */
const field = (name, control) => box("field", html("span", { className: "faint" }, name), control);

/** @type {(current: Position, onChange?: () => unknown) => {fields: HTMLElement[], game: () => string}} */
function gameFields(current, onChange) {
  const width = number(current.width, 3, 22);
  const height = number(current.height, 3, 22);
  const row = number(current.row_length, 2, 22);
  const rowField = html("label", {}, "In a row", row);
  const rule = html("p", { className: "faint" });
  const sizes = box(
    "row options",
    html("label", {}, "Width", width),
    html("label", {}, "Height", height),
    rowField,
  );
  sizes.onchange = () => onChange?.();
  const chosen = () => games.find(({ name }) => name === kind.value) ?? games[0];
  const explain = () => {
    fill(rule, chosen().summary);
    sizes.hidden = chosen().one_size;
    rowField.hidden = row.disabled = kind.value !== "mnk";
  };
  /** @type {[string, string][]} */
  const titles = games.map(({ name, title }) => [name, title]);
  const kind = select("Game", titles, current.kind, () => {
    width.value = `${chosen().width}`;
    height.value = `${chosen().height}`;
    row.value = "4";
    explain();
    onChange?.();
  });
  explain();
  const size = () =>
    [width, height, ...(rowField.hidden ? [] : [row])]
      .map((input) => input.valueAsNumber)
      .join("x");
  return {
    fields: [kind, rule, sizes],
    game: () => (sizes.hidden ? kind.value : `${kind.value}:${size()}`),
  };
}

/** @type {(current: Position, start: (game: string) => Promise<unknown>) => void} */
export function askForBoard(current, start) {
  const { fields, game } = gameFields(current);
  ask("New board", "Start", () => start(game()), ...fields);
}

/**
 * @param {Terms} terms What it begins with.
 * @param {string} note
 * @param {(terms: Terms) => Promise<unknown>} start
 */
export async function askForGame(terms, note, start) {
  const person = terms.seats.findIndex(({ player }) => player === "human");
  let opponent = terms.seats[person === 1 ? 0 : 1];
  const picker = new PlayerPicker("Opponent", (seat) => (opponent = seat));
  const rule = html("select", { ariaLabel: "Opening rule" });
  const side = select(
    "Your colour",
    [
      ["0", "Black, who begins"],
      ["1", "White"],
      ["either", "Either, by chance"],
      ["-1", "Neither: engines play"],
    ],
    person,
    () => {},
  );
  const minutes = number(terms.time / 60_000, 0, 600, "any");
  const seconds = number(terms.increment / 1000, 0, 600, "any");

  /** Lists the choices that suit the game. An unplayable size is refused when the game starts. */
  async function offer() {
    const wanted = game();
    const roster = await api.roster(wanted).catch(() => undefined);
    if (!roster || wanted !== game()) return;
    opponent = availableSeat(opponent, roster);
    picker.show(opponent, roster);
    const names = ["", ...roster.opening_rules];
    const before = rule.length > 0 ? rule.value : terms.opening_rule;
    fill(rule, ...names.map((name) => option(name, ruleNames[name] ?? "Free opening")));
    rule.value = names.includes(before) ? before : "";
    rule.disabled = names.length === 1;
  }
  let offered = Promise.resolve();
  const board = await api.position({ game: terms.game, moves: [] });
  const { fields, game } = gameFields(board, () => (offered = offer()));
  await offer();

  async function submit() {
    await offered;
    const own = side.value === "either" ? Math.round(Math.random()) : Number(side.value);
    const time = 60_000 * minutes.valueAsNumber;
    await start({
      game: game(),
      seats: [0, 1].map((index) => {
        if (index === own) return { player: "human" };
        return own < 0 && person < 0 && index === 0 ? terms.seats[0] : opponent;
      }),
      opening_rule: rule.value,
      time,
      increment: time > 0 ? 1000 * seconds.valueAsNumber : 0,
    });
  }
  const clock = box(
    "row options",
    html("label", {}, "Minutes", minutes),
    html("label", { title: "Seconds added after each turn" }, "Increment", seconds),
  );
  ask(
    "New game",
    "Start",
    submit,
    ...fields,
    field("Opponent", picker.element),
    field("You play", side),
    field("Opening", rule),
    field("Clock", clock),
    html("p", { className: "faint" }, `With 0 minutes the clocks only count up. ${note}`),
  );
}
