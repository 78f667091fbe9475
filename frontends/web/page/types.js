// The types of the server's JSON, which docs/routes.md describes, and of what the page stores.

/**
 * @typedef {"black" | "white"} Color
 * @typedef {Color | "draw" | null} Result
 * @typedef {{black: string[], white: string[], to_move: Color}} Setup
 * @typedef {{game: string, moves: string[], setup?: Setup, opening?: number}} Line
 * @typedef {Line & {black?: string, white?: string, comment?: string, result?: Result}} GameRecord
 *
 * @typedef {{name: string, title: string, summary: string, width: number, height: number, one_size: boolean}} GameKind
 *
 * @typedef {object} State
 * @property {number} width
 * @property {number} height
 * @property {number} row_length
 * @property {string} kind
 * @property {string} title
 * @property {"lines" | "cells" | "holes" | "hexagons" | "discs" | "squares"} look
 * @property {number} stones_per_turn
 * @property {Record<string, string | undefined>} [aims]
 * @property {Color[]} colors
 * @property {Color | null} to_move
 * @property {number} stones_left
 * @property {Result} result
 * @property {boolean} foul
 * @property {string[]} forbidden
 * @property {string[]} winning_row
 * @property {Record<string, number | undefined>} [numbers]
 * @property {Record<Color, string[]>} [stones] This and the rest are for games without rows.
 * @property {string[]} [legal]
 * @property {boolean} [rows_from_top]
 * @property {boolean} [has_pass]
 * @property {string} [tally]
 * @property {Record<string, string | undefined>} [labels]
 * @property {Record<Color, string[]>} [territory]
 * @typedef {Line & State} Position
 *
 * @typedef {{name: string, person: boolean, time: number, increment: number, used: number, turns: number}} SeatState
 * @typedef {{seats: SeatState[], is_game: boolean, paused: boolean, node: number, tip: number}} SessionState
 * @typedef {{node: number, number: number, move?: string, color?: Color, note?: string, commented?: boolean, branches?: boolean}} Step
 * @typedef {{point: string, shape?: string, text?: string}} Mark
 * @typedef {{rule: string, words: string[], points: string[], choices: string[], offers: string[]}} OpeningStep
 * @typedef {Record<Color | "event" | "date" | "ending" | "about" | "comment", string> & {result: Result, length: number, rules_assumed: boolean}} Facts
 * @typedef {{action: string, words?: string | string[], text?: string, node?: number, seat?: number, person?: boolean}} Action
 *
 * @typedef {object} SessionView
 * @property {string} session
 * @property {string} [sgf]
 * @property {string} [refusal]
 * @property {SessionState} state
 * @property {Position} position
 * @property {string} status
 * @property {Facts} facts
 * @property {Step[]} line
 * @property {number} shared
 * @property {Line & {before: number}} main
 * @property {number[]} main_nodes
 * @property {Line & {before: number}} shown
 * @property {string} [shown_sgf]
 * @property {string} [fingerprint]
 * @property {Step[]} children
 * @property {Step[]} siblings
 * @property {string} comment
 * @property {Mark[]} marks
 * @property {number} black_seat
 * @property {number | null} to_act
 * @property {number | null} running
 * @property {boolean} finished
 * @property {boolean} can_undo
 * @property {number} [allowance]
 * @property {OpeningStep} [opening]
 *
 * @typedef {{file: string, count: number, assumptions: string[]}} OpenFile
 * @typedef {{move: string, games: number, black: number, draw: number, white: number}} Continuation
 * @typedef {{number: number, black: string, white: string, result: Result, length: number}} ListedGame
 * @typedef {{reached: number, moves: Continuation[], found: number, games: ListedGame[]}} Explored
 * @typedef {{result: Candidate["result"], line: string[], reason?: string, score?: number}} Solution
 * @typedef {{endless: boolean, lines: number, exclude: string[]}} Focus
 *
 * @typedef {object} Candidate
 * @property {string} move
 * @property {number} visits
 * @property {number} value
 * @property {string[]} line
 * @property {"win" | "loss" | "draw" | "unknown"} result
 * @property {number} [stones]
 * @property {number} [multipv]
 *
 * @typedef {object} SearchInfo
 * @property {string[]} best
 * @property {number | null} value
 * @property {number} nodes
 * @property {Candidate[]} candidates
 * @property {Record<string, number>} policy
 * @property {boolean} done
 *
 * @typedef {{number: number, color: Color, move: string, best: string, win_chance: number, best_win_chance: number, black_win_chance: number, mistake: boolean, allows_win: boolean, decisive: boolean, already_lost?: boolean, line?: string[]}} ReviewedMove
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
 * @property {number[]} [held] In a roster: pruned checkpoints that can still play.
 * @property {number[]} game_files
 * @property {string} [comparison]
 * @property {string} [variant]
 * @property {string} [error]
 * @typedef {Omit<Run, "checkpoints" | "game_files"> & {changed?: number, born?: string, newest?: Metrics[]}} Overview
 * @typedef {Run & {points: Metrics[], rated: Metrics[]}} History
 * @typedef {{game: string, difficulties: string[], players: string[], opening_rules: string[], runs: Run[]}} Roster
 *
 * @typedef {"self_elo" | "elo"} Scale
 * @typedef {{generation: number} & Partial<Record<`${Scale}${"" | "_low" | "_high" | "_over" | "_under"}`, number>>} Rated
 * @typedef {Rated & Figures & Record<string, unknown>} Metrics Each key that ends in `_loss` is a loss.
 *
 * @typedef {object} Figures
 * @property {number} games
 * @property {number} seconds
 * @property {number} selfplay_seconds
 * @property {number} learning_seconds
 * @property {number} black_wins
 * @property {number} white_wins
 * @property {number} draws
 * @property {number} mean_length
 * @property {number} [rating_wins]
 */
export {};
