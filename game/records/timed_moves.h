// Reads the lines of timed moves that .psq and .rec files share, and makes a game of them.
#pragma once

#include "game/records/record.h"

namespace tengen {

// Columns and rows count from 0 at the top left.
struct TimedMove {
  int column;
  int row;
  int milliseconds;
};

// Returns the lines that are not blank. Too many lines are an InputError.
std::vector<std::string_view> piskvork_lines(std::string_view text);

// Parses a column, a row and perhaps a time. The file counts from `origin`.
std::optional<TimedMove> parse_timed_move(std::string_view line, int origin = 1);
// Removes all such moves from the front of `lines`, and returns them.
std::vector<TimedMove> take_timed_moves(std::span<const std::string_view>& lines, int origin);

// No field states the rules, or that play continues after a five. In a refereed game it never does.
Record game_of_moves(std::span<const TimedMove> moves, StatedGame stated, const GameChoice& choice,
                     bool is_refereed);
// The first of the two names is Black's, unless they are swapped.
void add_names_and_opening(Record& record, std::span<const std::string> names, bool is_swapped,
                           std::span<const TimedMove> moves, const GameChoice& choice);

}  // namespace tengen
