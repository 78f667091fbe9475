// The rows that one colour is one or two stones short of. Whatever the row's length, a "four" is
// a stone that leaves a row one short, and a "completion" is the point that then finishes it.
#pragma once

#include "game/board.h"
#include "support/inline_vector.h"

namespace tengen {

struct GapPair {
  Point first;
  Point second;

  bool has(Point point) const { return first == point || second == point; }
};

struct Four {
  Point move;
  Point completion;
  // Another completion, if there is one: then a single stone cannot block.
  Point second_completion;
};

using Fours = InlineVector<Four, kMaxPoints>;

struct NearRows {
  NearRows(const Board& board, Color color);

  // One entry for each move. Forbidden points are not left out.
  void list_fours(Fours& fours) const;

  // Without repeats.
  InlineVector<Point, kMaxPoints> completions;
  // The gaps of each window that has two.
  InlineVector<GapPair, kDirections * kMaxPoints> pairs;
};

// Whether `four`, not yet played, is allowed and leaves the opponent no way to block.
// `board` is changed on the way and restored.
bool cannot_be_blocked(Board& board, Color color, const Four& four);

}  // namespace tengen
