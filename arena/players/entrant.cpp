#include "arena/players/entrant.h"

#include <fmt/format.h>

#include "game/notation.h"

namespace tengen {

void play_turn(Position& position, std::span<const Point> turn) {
  Position after = position;
  const int stones = position.stones_left();
  for (const Point point : turn) {
    // A second stone after the winning one is common, and harmless.
    if (after.is_over()) break;
    if (!after.can_play(point))
      throw Forfeit("played the illegal move " + move_name(point, after.rules()));
    after.play(point);
  }
  if (std::ssize(turn) > stones || (std::ssize(turn) < stones && !after.is_over())) {
    throw Forfeit(fmt::format("played {} stones in a turn of {}", turn.size(), stones));
  }
  position = after;
}

}  // namespace tengen
