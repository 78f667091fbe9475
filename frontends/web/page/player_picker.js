// Chooses one side's player: a person, a difficulty, an engine, or any checkpoint of a run.
import { site } from "./backend.js";
import { box, fill, html, notify, option, select } from "./dom.js";
import { PlayerField } from "./player_field.js";
import { seatName } from "./words.js";
/** @import {Roster, Run, Seat} from "./types.js" */

const custom = "custom";
const runPrefix = "run:";

/** A deleted checkpoint that the server still holds is offered only to the seat that has it. @type {(seat: Seat, run: Run) => number[]} */
const checkpointsFor = ({ generation }, { checkpoints, held = [] }) => [
  ...checkpoints,
  ...held.filter((number) => number === generation),
];

/**
 * Returns `seat` if it can play this roster's game, or else the nearest that can, with a notice.
 * @type {(seat: Seat, roster: Roster) => Seat}
 */
export function availableSeat(seat, roster) {
  const { generation } = seat;
  const run = roster.runs.find(({ name }) => name === seat.run);
  const names = ["human", "ladder", ...roster.difficulties, ...roster.players];
  const isKnown = seat.run === undefined && names.includes(seat.player.split(",")[0]);
  if (
    isKnown ||
    (run && (generation === undefined || checkpointsFor(seat, run).includes(generation)))
  )
    return seat;
  /** @param {number} kept */
  const distance = (kept) => Math.abs(kept - (generation ?? 0));
  const nearest = run?.checkpoints.toSorted((a, b) => distance(a) - distance(b)).at(0);
  const standIn = run ? { ...seat, generation: nearest } : { player: "full" };
  notify(
    `${seatName(seat)} ${run ? "is no longer kept" : "cannot play here"}; ${seatName(standIn)} takes its place.`,
  );
  return standIn;
}

export class PlayerPicker {
  element = box("picker");
  #name;
  #onChange;
  #judgesOnly;
  #field;

  /**
   * @param {string} name
   * @param {(seat: Seat) => unknown} onChange
   * @param {boolean} [judgesOnly] Offers only players that can say who is winning.
   */
  constructor(name, onChange, judgesOnly = false) {
    this.#name = name;
    this.#onChange = onChange;
    this.#judgesOnly = judgesOnly;
    this.#field = new PlayerField(`${name}, with options`, (player) => onChange({ player }));
  }

  /** @type {(seat: Seat, roster: Roster) => void} */
  show(seat, roster) {
    /** @type {(label: string, options: HTMLElement[]) => HTMLElement | false} */
    const group = (label, options) => options.length > 0 && html("optgroup", { label }, ...options);
    /** @type {(players: string[]) => HTMLElement[]} */
    const named = (players) => players.map((player) => option(player, seatName({ player })));
    const judges = roster.players.filter((player) => player !== "greedy" && player !== "random");
    const main = html(
      "select",
      { ariaLabel: this.#name },
      ...named(this.#judgesOnly ? ["full"] : ["human"]),
      !this.#judgesOnly && group("Difficulty", named(roster.difficulties)),
      group("Engines", [
        ...named(this.#judgesOnly ? judges : roster.players),
        option(custom, "With options…"),
      ]),
      group(
        site ? "Your nets" : "Runs",
        roster.runs.map(({ name }) => option(runPrefix + name, name)),
      ),
    );
    main.value = seat.run === undefined ? seat.player : runPrefix + seat.run;
    if (!main.value) main.value = custom;
    const detail = box("picker", this.#detail(seat, roster, main.value === custom));
    detail.hidden = !detail.hasChildNodes();
    const example = roster.players.includes("alphabeta") ? "alphabeta,level=4" : "ladder,level=4";
    main.onchange = () => {
      const { value } = main;
      /** @type {Seat} */
      let chosen = { player: value === custom ? example : value };
      if (value.startsWith(runPrefix))
        chosen = { player: "net", run: value.slice(runPrefix.length) };
      fill(detail, this.#detail(chosen, roster, value === custom));
      detail.hidden = !detail.hasChildNodes();
      this.#onChange(chosen);
    };
    fill(this.element, main, detail, this.#field.problem);
  }

  /** @type {(seat: Seat, roster: Roster, isCustom: boolean) => HTMLElement | undefined} */
  #detail(seat, roster, isCustom) {
    this.#field.clear();
    if (isCustom) {
      const words = [...(this.#judgesOnly ? [] : ["human"]), ...roster.difficulties];
      this.#field.show(seat.player, roster.game, words);
      return this.#field.input;
    }
    const run = roster.runs.find(({ name }) => name === seat.run);
    if (!run || site) return undefined;
    /** @type {[string | number, string][]} */
    const checkpoints = checkpointsFor(seat, run)
      .sort((a, b) => b - a)
      .map((number) => [number, `Generation ${number}`]);
    return select(
      `${this.#name}'s checkpoint`,
      [["", "Newest"], ...checkpoints],
      seat.generation ?? "",
      (value) =>
        this.#onChange({
          player: "net",
          run: run.name,
          generation: value ? Number(value) : undefined,
        }),
    );
  }
}
