// The shapes of the server's JSON, which docs/browser.md describes, and of what the page keeps.

/**
 * @typedef {"black" | "white"} Color
 * @typedef {Color | "draw" | null} Result
 * @typedef {{black: string[], white: string[], to_move: Color}} Setup
 * @typedef {{game: string, moves: string[], setup?: Setup}} Line
 * @typedef {Line & {black?: string, white?: string, comment?: string, result?: Result, rules_assumed?: boolean, assumptions?: string[]}} GameRecord
 *
 * @typedef {{name: string, title: string, summary: string, width: number, height: number, one_size: boolean}} GameKind
 *
 * @typedef {object} State
 * @property {number} width
 * @property {number} height
 * @property {number} row_length
 * @property {string} kind
 * @property {string} title
 * @property {"lines" | "cells" | "holes" | "hexagons"} look
 * @property {number} stones_per_turn
 * @property {Record<string, string | undefined>} [aims]
 * @property {Color[]} colors
 * @property {Color | null} to_move
 * @property {number} stones_left
 * @property {Result} result
 * @property {boolean} foul
 * @property {string[]} forbidden
 * @property {string[]} winning_row
 * @typedef {Line & State} Position
 *
 * @typedef {object} Candidate
 * @property {string} move
 * @property {number} visits
 * @property {number} value
 * @property {string[]} line
 * @property {"win" | "loss" | "draw" | "unknown"} result
 * @property {number} [stones]
 *
 * @typedef {object} Thought
 * @property {string[]} best
 * @property {number | null} value
 * @property {number} nodes
 * @property {Candidate[]} candidates
 * @property {Record<string, number>} policy
 * @property {boolean} done
 *
 * @typedef {{number: number, color: Color, move: string, best: string, black_win_chance: number, mistake: boolean}} Judgement
 * @typedef {{player: string, run?: string, generation?: number}} Seat
 *
 * @typedef {(route: string, query: Record<string, string>, init?: {body?: string | Blob, signal?: AbortSignal}) => Promise<Response>} Send
 * @typedef {{name: string, game: string}} OwnNet
 * @typedef {{addNet: (file: File) => Promise<OwnNet>}} Site What only the static page has.
 *
 * @typedef {object} Run
 * @property {string} name
 * @property {string} game
 * @property {string} net
 * @property {number} generations
 * @property {number[]} checkpoints
 * @property {number[]} game_files
 * @property {string} [variant]
 * @property {string} [error]
 * @typedef {Omit<Run, "checkpoints" | "game_files"> & {changed?: number, newest?: Metrics[]}} Overview
 * @typedef {Run & {points: Metrics[], rated: Metrics[]}} History
 * @typedef {{difficulties: string[], players: string[], runs: Run[]}} Roster
 *
 * @typedef {"self_elo" | "elo"} Scale
 * @typedef {{generation: number} & Partial<Record<`${Scale}${"" | "_low" | "_high" | "_over" | "_under"}`, number>>} Rated
 * @typedef {Rated & Figures} Metrics
 *
 * @typedef {object} Figures
 * @property {number} games
 * @property {number} seconds
 * @property {number} selfplay_seconds
 * @property {number} learning_seconds
 * @property {number} policy_loss
 * @property {number} value_loss
 * @property {number} black_wins
 * @property {number} white_wins
 * @property {number} draws
 * @property {number} mean_length
 * @property {number} [rating_wins]
 */
export {};
