// The lines of moves that both of Piskvork's formats have, and the game that they make.
#pragma once

#include "game/records/record.h"

namespace tengen {

// From 0 at the top left.
struct TimedMove {
  int column;
  int row;
  int milliseconds;
};

// Without the blank ones. Too many are an InputError.
std::vector<std::string_view> piskvork_lines(std::string_view text);

// Two or three numbers: column, row and perhaps the time. The file counts from `origin`.
std::optional<TimedMove> parse_timed_move(std::string_view line, int origin = 1);
// Takes all such off the front of `lines`.
std::vector<TimedMove> take_timed_moves(std::span<const std::string_view>& lines, int origin);

// No field states the rule, or that a game is continuous. A referee's games never are.
Record game_of_moves(std::span<const TimedMove> moves, StatedGame stated, const GameChoice& choice,
                     bool is_refereed);
// The first of the two names is Black's, unless they are swapped.
void add_names_and_opening(Record& record, std::span<const std::string> names, bool is_swapped,
                           std::span<const TimedMove> moves, const GameChoice& choice);

}  // namespace tengen
