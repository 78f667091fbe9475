// Reads and writes one game as people type it: points, passes and perhaps a result.
#pragma once

#include "game/notation.h"
#include "game/records/record.h"

namespace tengen {

inline constexpr std::string_view kBetweenMoves = " \t,;";

// Returns the name of the node's move.
std::string move_word(const RecordNode& step, const Rules& rules);

// Parses a result such as "1-0", which is a win for Black, or "*".
std::optional<Result> parse_game_score(std::string_view word);
// Removes such a result from the end of `moves`, and returns it.
std::optional<Result> take_game_score(std::string_view& moves);
// Writes the result into the record, unless there is none or the board already shows it.
void state_result(Record& record, std::optional<Result> result);

// Adds points and passes to the main line, and keeps a result that follows them.
void play_move_list(Record& record, std::string_view moves);
Record parse_move_list(std::string_view moves, const GameChoice& choice);
// Returns the main line's moves, without any set-up stones, and a line end. As in Othello's
// transcripts, a forced pass is left out if a move follows it.
std::string write_move_list(const Record& record);

}  // namespace tengen
