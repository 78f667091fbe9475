#include "game/random_opening.h"

#include "game/mechanics.h"

namespace tengen {

Position random_opening(const Rules& rules, int stones, Random& random) {
  // Turns of two end on odd counts.
  if (rules.stones_per_turn == 2) stones |= 1;
  Position position(rules);
  const int x = random.below(rules.width);
  const PointSet centre = PointSet::of(Point(x, random.below(rules.height)));
  const PointSet cluster =
      rules.is_free() ? centre.grown(random.between(2, 4)) : position.board().empty_points();
  while (position.move_count() < stones && !position.is_over()) {
    const PointSet choices =
        rules.has_mechanics() ? playout_moves(position) : position.legal_moves() & cluster;
    if (choices.empty()) break;
    position.play(choices.nth(random.below(choices.size())));
  }
  if (position.is_over()) position.undo();
  if (position.move_count() > 0 && position.stones_left() < rules.stones_per_turn) position.undo();
  return position;
}

int opening_scale(const Rules& rules) { return Position(rules).board().occupied().empty() ? 1 : 2; }

}  // namespace tengen
