#include "game/symmetry.h"

#include <algorithm>

#include "game/mechanics.h"

namespace tengen {

namespace {

// Returns a bit for the number of each symmetry that holds.
unsigned symmetries_of(const Rules& rules) {
  if (rules.stones_fall) return 1U | 1U << Symmetry::kLeftToRight;
  const unsigned of_board = rules.width == rules.height ? 0xFF : 0x0F;
  return rules.has_mechanics() ? of_board & rules.mechanics->traits.symmetries : of_board;
}

}  // namespace

int Symmetry::count(const Rules& rules) { return std::popcount(symmetries_of(rules)); }

Symmetry::Symmetry(const Rules& rules, int index)
    : displacements_(rules.displacements), width_(rules.width), height_(rules.height) {
  unsigned numbers = symmetries_of(rules);
  for (; index > 0; --index) numbers &= numbers - 1;
  number_ = std::countr_zero(numbers);
}

Symmetry Symmetry::numbered(const Rules& rules, int number) {
  Symmetry symmetry(rules, 0);
  symmetry.number_ = number;
  return symmetry;
}

Point Symmetry::of_piece_move(Point move) const {
  const Rules board{.width = width_, .height = height_, .displacements = displacements_};
  const auto [from, to] = ends_of(move, board);
  return move_between((*this)(from), (*this)(to), board);
}

Position Symmetry::operator()(const Position& position) const {
  const Position start = position.after_moves(0);
  Board setup(position.rules());
  for (const Color color : kColors) {
    for (const Point point : start.board().stones(color)) setup.put((*this)(point), color);
  }
  Position image(setup, start.to_move());
  for (const Point move : position.moves()) image.play(of_move(move));
  return image;
}

std::uint64_t symmetric_hash(const Position& position) {
  std::uint64_t least = position.hash_without_history();
  for (int number = 1; number < Symmetry::count(position.rules()); ++number) {
    least = std::min(least, Symmetry(position.rules(), number)(position).hash_without_history());
  }
  return least;
}

}  // namespace tengen
