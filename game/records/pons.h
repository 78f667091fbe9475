// Reads Pascal Pons's Connect Four tests. Each line has the columns played and the position's
// score, which is positive if the side to move wins, and larger for a faster win.
#pragma once

#include "game/records/record.h"

namespace tengen {

// Returns whether the word is three or more columns run together, which no coordinate is.
bool is_run_of_columns(std::string_view word);

// Returns whether the line can only be one of these tests. "4 5" could also be a point.
bool is_surely_scored(std::string_view line, const Rules& rules);

// Parses a line of a file that has such tests. A line without a score is just a position.
Record parse_scored_line(std::string_view line, const GameChoice& choice);

}  // namespace tengen
