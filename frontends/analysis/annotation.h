// Describes a review in words, and writes it into the game's record.
#pragma once

#include <span>

#include "frontends/analysis/review.h"

namespace tengen {

// Explains a mistake, as in "it costs 16 points and allows a forced win: h7 i6; d9 was best".
std::string explain_mistake(const ReviewedMove& move, const Rules& rules);

// Returns a whole sentence that names the mistake and explains it.
std::string describe_mistake(const ReviewedMove& move, const Rules& rules);

// `number` counts the main line's moves from 1, passes included.
inline NodeNumber node_of_move(const Record& game, int number) {
  return game.move_nodes().at(number - 1);
}

// Replaces each move's review comment, marks the mistakes, and adds the better moves and the
// allowed wins as variations. `review` must be in playing order. The main line's nodes keep their
// numbers if those are in preorder.
Record annotated(Record game, std::span<const ReviewedMove> review);

}  // namespace tengen
