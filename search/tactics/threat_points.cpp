#include "search/tactics/threat_points.h"

#include "search/tactics/near_rows.h"

namespace tengen {

PointSet gaps_of_windows(const Board& board, Color color, int gaps, int adjacent) {
  PointSet points;
  for (int direction = 0; direction < kDirections; ++direction) {
    for (int number = 0; number < kLinesPerDirection; ++number) {
      const Line line{direction, number};
      LineView view = board.view(line, color);
      if (std::popcount(view.own) < view.length - gaps) continue;
      LineBits last_starts = view.windows<4>()[gaps];
      for (int more = 1; more < adjacent; ++more) last_starts &= last_starts << 1;
      view.length -= adjacent - 1;
      for_each_bit(view.gaps_in(last_starts), [&](int bit) { points.insert(line.point_at(bit)); });
    }
  }
  return points;
}

PointSet threatening_moves(const Position& position, const Assessment& assessment) {
  const Board& board = position.board();
  const Color attacker = position.to_move();
  const bool two_stones = board.rules().stones_per_turn == 2;
  // A block may be all that it takes to keep an earlier threat going.
  if (assessment.forced || (two_stones && assessment.moves != board.empty_points()))
    return assessment.moves;
  const NearRows near(board, attacker);
  // After a first stone that threatens nothing, the second must make both threats.
  if (two_stones && position.stones_left() == 1 && near.pairs.empty()) {
    return gaps_of_windows(board, attacker, 3, 3);
  }
  PointSet moves = gaps_of_windows(board, attacker, 3);
  for (const GapPair& pair : near.pairs) {
    moves.insert(pair.first);
    moves.insert(pair.second);
  }
  // A first stone may prepare the second, and a spare second stone the next turn.
  if (two_stones) moves = moves | gaps_of_windows(board, attacker, 4, 3);
  return moves & assessment.moves;
}

PointSet threat_points(const Position& position) {
  if (!position.rules().has_rows()) return {};
  PointSet points = gaps_of_windows(position.board(), opposite(position.to_move()), 2);
  for (int gaps = 2; gaps <= 2 + position.stones_left(); ++gaps)
    points = points | gaps_of_windows(position.board(), position.to_move(), gaps);
  return points;
}

}  // namespace tengen
