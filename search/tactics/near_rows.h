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
  bool operator==(const GapPair&) const = default;
};

struct Four {
  Point move;
  Point completion;
  // A second completion, if there is one. Unless ends block, a single stone cannot stop both.
  Point second_completion;
};

using Fours = InlineVector<Four, kMaxPoints>;

struct NearRows {
  NearRows(const Board& board, Color color);

  // Lists each move once, including forbidden points.
  void list_fours(Fours& fours) const;

  // No completion is listed twice.
  InlineVector<Point, kMaxPoints> completions;
  // The gaps of each window that has two.
  InlineVector<GapPair, kDirections * kMaxPoints> pairs;
};

// The rows that one colour is one stone short of, as the opponent must meet them.
struct Threat {
  bool exists = false;
  // The points on which one stone spoils them all. There is a second only where ends block.
  GapPair blocks{};

  bool is_unstoppable() const { return exists && !blocks.first; }
  // Whether no such row is left after the opponent's stone on `point`.
  bool is_met_by(Point point) const { return !exists || blocks.has(point); }
  bool operator==(const Threat&) const = default;
};

Threat threat_of(const Board& board, Color color);
// Looks only at the four lines through `point`, as if a stone of `color` were there.
Threat threat_through(const Board& board, Point point, Color color);

// What `four`, not yet played, would threaten.
inline Threat threat_of(const Board& board, Color color, const Four& four) {
  if (board.rules().ends_block) return threat_through(board, four.move, color);
  return {true, {four.second_completion ? Point() : four.completion, Point()}};
}

// Whether `four`, not yet played, is allowed and leaves the opponent no way to block.
// `board` is changed on the way and restored.
bool cannot_be_blocked(Board& board, Color color, const Four& four);

}  // namespace tengen
