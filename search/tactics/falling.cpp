#include "search/tactics/falling.h"

#include <algorithm>

namespace tengen {
namespace {

Point above(Point point) { return {point.x(), point.y() + 1}; }

// The threats that the side to move has and faces.
struct Columns {
  Columns(const Board& board, Color mover)
      : own(board, mover), legal(board.lowest_empty_points()), safe(legal) {
    const NearRows theirs(board, opposite(mover));
    for (const Point completion : theirs.completions) {
      if (legal.contains(completion)) {
        blocks.insert(completion);
      } else {
        safe.erase({completion.x(), completion.y() - 1});
      }
    }
    if (!blocks.empty()) safe = blocks.size() == 1 ? safe & blocks : PointSet();
  }

  // The four's completion is no point if `move` threatens nothing.
  Four four_by(Point move) const {
    InlineVector<Point, kMaxPoints> completions;
    for (const Point completion : own.completions) completions.push_back(completion);
    for (const GapPair& pair : own.pairs) {
      if (pair.has(move)) completions.push_back(pair.first == move ? pair.second : pair.first);
    }
    Four four{move, {}, {}};
    for (const Point point : completions) {
      if (point == move || (point != above(move) && !legal.contains(point))) continue;
      (four.completion && four.completion != point ? four.second_completion : four.completion) =
          point;
    }
    if (four.completion && std::ranges::count(completions, above(four.completion)) > 0)
      four.second_completion = above(four.completion);
    return four;
  }

  NearRows own;
  PointSet legal;
  // The opponent's completions that are within reach.
  PointSet blocks;
  // The moves that leave the opponent no completion within reach.
  PointSet safe;
};

}  // namespace

Assessment assess_falling(const Board& board, Color mover) {
  const Columns columns(board, mover);
  PointSet wins;
  for (const Point completion : columns.own.completions) {
    if (columns.legal.contains(completion)) wins.insert(completion);
  }
  if (!wins.empty()) return {Proof::win(1), wins};
  const bool forced = !columns.blocks.empty();
  if (columns.safe.empty()) return {Proof::loss(2), forced ? columns.blocks : columns.legal, true};
  bool has_fours = false;
  for (const Point move : columns.safe) {
    const Four four = columns.four_by(move);
    has_fours = has_fours || four.completion;
    if (four.second_completion) wins.insert(move);
  }
  if (!wins.empty()) return {Proof::win(3), wins};
  return {Proof(), columns.safe, forced, has_fours};
}

void list_falling_fours(const Board& board, Color mover, Fours& fours) {
  const Columns columns(board, mover);
  for (const Point move : columns.safe) {
    if (const Four four = columns.four_by(move); four.completion) fours.push_back(four);
  }
}

}  // namespace tengen
