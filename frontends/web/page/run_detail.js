// Lists one run's checkpoints to play, and its self-play games to step through.
import * as api from "./api.js";
import { box, button, fill, html, span } from "./dom.js";
import { outcome } from "./words.js";
/** @import {GameRecord, Run, Seat} from "./types.js" */

/**
 * @typedef {object} RunActions
 * @property {(game: string, opponent: Seat) => unknown} play
 * @property {(record: GameRecord) => unknown} review
 */

/** @param {RunActions} actions */
export function runDetail(actions) {
  const titles = [html("h2"), html("h2")];
  const checkpoints = box("row chips");
  const games = box("row chips");
  const generation = html("input", { type: "number", ariaLabel: "Generation", min: "1" });
  /** @type {Run | undefined} */
  let shown;

  /** The latest request for games. Answers to earlier requests are ignored. */
  let listing = { hasFailed: false };

  async function listGames() {
    listing = { hasFailed: false };
    const own = listing;
    const wanted = generation.valueAsNumber;
    if (!shown?.game_files.includes(wanted)) {
      fill(games, span("faint", "This generation has no stored games."));
      return;
    }
    const records = await api.games(shown.name, wanted).catch((error) => {
      own.hasFailed = true;
      if (own === listing) fill(games, span("bad", error.message));
    });
    if (!records || own !== listing) return;
    const buttons = records.map((record, index) => {
      const { result, moves } = record;
      return button(
        `${result ? outcome(result) : "Cut off"} at ${moves.length}`,
        () => actions.review(record),
        {
          title: `Game ${index + 1}, of ${moves.length} moves`,
        },
      );
    });
    fill(games, ...buttons);
  }

  function listAnew() {
    fill(games, span("faint", "Loading…"));
    void listGames();
  }
  generation.onchange = listAnew;

  /** @type {string | undefined} */
  let shownBirth;

  /** @type {(run: Run | undefined, born?: string) => void} */
  function show(run, born) {
    const before = shown;
    shown = run;
    for (const element of elements) element.hidden = !run;
    if (!run) return;
    const isOther = before?.name !== run.name || born !== shownBirth;
    shownBirth = born;
    if (isOther || `${before.checkpoints}` !== `${run.checkpoints}`) {
      fill(titles[0], `Play a checkpoint of ${run.name}`);
      fill(titles[1], `Self-play games of ${run.name}`);
      /** @param {number} number */
      const chip = (number) =>
        button(
          `${number}`,
          () => actions.play(run.game, { player: "net", run: run.name, generation: number }),
          {
            title: `Play generation ${number}`,
          },
        );
      // Existing buttons are reused, so that a click on one is not lost as the run grows.
      const kept = new Map(
        isOther ? [] : [...checkpoints.children].map((each) => [each.textContent, each]),
      );
      for (const [number, each] of kept)
        if (!run.checkpoints.includes(Number(number))) each.remove();
      if (isOther) fill(checkpoints);
      checkpoints.append(...run.checkpoints.filter((number) => !kept.has(`${number}`)).map(chip));
    }
    generation.max = `${run.game_files.at(-1) ?? 1}`;
    if (isOther || before.game_files.length === 0) {
      generation.value = generation.max;
      listAnew();
    } else if (listing.hasFailed) {
      void listGames();
    }
  }

  const elements = [
    box("card half", titles[0], checkpoints),
    box(
      "card half",
      box("row spread", titles[1], html("label", {}, span("faint", "Generation"), generation)),
      games,
    ),
  ];
  return { show, elements };
}
