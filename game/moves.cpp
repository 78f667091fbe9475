#include "game/moves.h"

#include <algorithm>

namespace tengen {

bool is_move_of(Point move, const Rules& rules) {
  if (move == kPassMove) return rules.has_pass;
  if (!rules.moves_pieces()) return rules.contains(move.x(), move.y());
  const int plane = move.slot() / rules.area();
  if (plane >= policy_planes(rules)) return false;
  const int cell = move.slot() % rules.area();
  const Displacement step = (*rules.displacements)[plane];
  return rules.contains(cell % rules.width + step.x, cell / rules.width + step.y);
}

MoveEnds ends_of(Point move, const Rules& rules) {
  if (!rules.moves_pieces()) return {move, move};
  const int cell = move.slot() % rules.area();
  const Point from(cell % rules.width, cell / rules.width);
  const Displacement step = (*rules.displacements)[move.slot() / rules.area()];
  return {from, {from.x() + step.x, from.y() + step.y}};
}

Point move_between(Point from, Point to, const Rules& rules) {
  if (!rules.moves_pieces()) return from == to ? from : Point();
  const std::vector<Displacement>& steps = *rules.displacements;
  const auto found = std::ranges::find(steps, Displacement{to.x() - from.x(), to.y() - from.y()});
  if (found == steps.end()) return {};
  return Point::from_slot(static_cast<int>(found - steps.begin()) * rules.area() +
                          rules.cell(from));
}

}  // namespace tengen
