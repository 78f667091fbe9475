// Pascal Pons's Connect Four tests: on each line the columns played, and then the position's score.
// That is above 0 if the side to move wins, and the greater the sooner.
#pragma once

#include "game/records/record.h"

namespace tengen {

// Whether it is three or more columns run together, which no coordinate is.
bool is_run_of_columns(std::string_view word);

// Whether the line is one of those tests, and could hardly be meant otherwise. "4 5" could.
bool is_surely_scored(std::string_view line, const Rules& rules);

// In a file that has such lines. One without a score is just a position.
Record parse_scored_line(std::string_view line, const GameChoice& choice);

}  // namespace tengen
