#include "game/symmetry.h"

#include <algorithm>

namespace tengen {

Position Symmetry::operator()(const Position& position) const {
  const Position start = position.after_moves(0);
  Board setup(position.rules());
  for (const Color color : kColors) {
    for (const Point point : start.board().stones(color)) setup.put((*this)(point), color);
  }
  Position image(setup, start.to_move());
  for (const Point move : position.moves()) image.play((*this)(move));
  return image;
}

std::uint64_t symmetric_hash(const Position& position) {
  std::uint64_t least = position.hash();
  for (int number = 1; number < Symmetry::count(position.rules()); ++number) {
    least = std::min(least, Symmetry(position.rules(), number)(position).hash());
  }
  return least;
}

}  // namespace tengen
