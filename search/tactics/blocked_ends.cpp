#include "search/tactics/blocked_ends.h"

#include <algorithm>

namespace tengen {
namespace {

bool wins_outright(const Board& board, Color color, const Four& four) {
  return four.second_completion && board.is_empty(four.move) &&
         threat_through(board, four.move, color).is_unstoppable();
}

// The gaps and the ends of the rows that `four` would leave one short. No other point bears on it.
PointSet points_of(const Board& board, Color color, const Four& four) {
  PointSet points;
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(four.move, direction);
    const LineView view = board.view(line, color);
    const LineBits starts = view.with_stone(line.bit_of(four.move)).windows<1>()[1];
    for_each_bit(view.gaps_in(starts | starts << 1 | starts >> 1),
                 [&](int bit) { points.insert(line.point_at(bit)); });
  }
  return points;
}

}  // namespace

Assessment assess_with_blocked_ends(const Position& position, const NearRows& own,
                                    const NearRows& theirs) {
  const Board& board = position.board();
  const Color mover = position.to_move();
  const Color opponent = opposite(mover);
  if (!theirs.completions.empty()) {
    const Threat threat = threat_of(board, opponent);
    if (threat.is_unstoppable()) return {Proof::loss(2), PointSet::of(theirs.completions[0]), true};
    const PointSet blocks = PointSet::of(std::array{threat.blocks.first, threat.blocks.second});
    return {Proof(), blocks, true, !own.pairs.empty()};
  }

  PointSet moves;
  Fours fours;
  own.list_fours(fours);
  for (const Four& four : fours) {
    moves.insert(four.move);
    if (wins_outright(board, mover, four)) return {Proof::win(3), PointSet::of(four.move)};
  }

  const bool has_fours = !fours.empty();
  fours.clear();
  theirs.list_fours(fours);
  const auto winning_four = [&](const Board& stones) {
    return std::ranges::find_if(
        fours, [&](const Four& four) { return wins_outright(stones, opponent, four); });
  };
  const Four* const threatened = winning_four(board);
  if (threatened == fours.end()) return {Proof(), position.legal_moves(), false, has_fours};
  const PointSet tries = points_of(board, opponent, *threatened);
  Board scratch = board;
  for (const Point point : tries) {
    scratch.put(point, mover);
    if (winning_four(scratch) == fours.end()) moves.insert(point);
    scratch.remove(point, mover);
  }
  if (moves.empty()) return {Proof::loss(4), tries, true};
  return {Proof(), moves, true, has_fours};
}

}  // namespace tengen
