#include "play/seats.h"

#include "game/notation.h"
#include "support/error.h"

namespace tengen {

Position with_stones(Position position, std::span<const Point> points) {
  if (points.empty() || std::ssize(points) > position.stones_left()) {
    throw InputError("give {}", position.stones_left() == 1 ? "one point" : "one or two points");
  }
  for (const Point point : points) {
    if (position.is_over()) break;
    if (!position.legal_moves().contains(point))
      throw InputError("{} {}", to_string(point), objection(position, point));
    position.play(point);
  }
  return position;
}

Position taken_back(const Position& position, int first_move, const Seats& seats) {
  int move = position.move_count() - 1;
  while (move >= first_move && seats[index_of(position.mover_of(move))]) --move;
  if (move < first_move) throw InputError("there is no move of yours to take back");
  return position.after_moves(move);
}

}  // namespace tengen
