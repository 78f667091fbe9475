// A review in words, and written into the game's record.
#pragma once

#include <span>

#include "frontends/analysis/review.h"

namespace tengen {

// Of a mistake, such as "it costs 16 points and allows a forced win: h7 i6; d9 was best".
std::string blame(const ReviewedMove& move);

// A whole sentence that names the mistake too.
std::string describe_mistake(const ReviewedMove& move);

// Of the main line, counted from 1 and with passes.
inline NodeNumber node_of_move(const Record& game, int number) {
  return game.move_nodes().at(number - 1);
}

// Gives each move a line of comment in place of any earlier review's, marks the mistakes, and adds
// as variations their better moves and the wins that they allow. The main line's nodes keep their
// numbers if those are in preorder.
Record annotated(Record game, std::span<const ReviewedMove> review);

}  // namespace tengen
