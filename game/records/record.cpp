#include "game/records/record.h"

#include "game/games/games.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen {

std::vector<Point> Record::moves() const {
  std::vector<Point> all(position.moves().begin(), position.moves().end());
  if (spare_stone) all.push_back(spare_stone);
  return all;
}

void Record::play(Point point) {
  if (position.ended_by_foul() && unclaimed_foul == 0) unclaimed_foul = position.move_count();
  const bool in_winning_turn =
      position.is_over() && position.stones_left() < position.rules().stones_per_turn;
  if (in_winning_turn && !spare_stone && position.board().is_empty(point)) {
    spare_stone = point;
  } else {
    play_checked(position, point);
  }
}

GameChoice GameChoice::parse(std::string_view name) {
  const Rules rules = parse_rules(name);
  return {rules, true, name.find(':') != std::string_view::npos || game_of(rules).has_one_size};
}

Record start_record(const StatedGame& stated, const GameChoice& choice) {
  Rules rules = choice.is_given ? choice.rules : stated.rules.value_or(choice.rules);
  if (stated.size) {
    const auto [width, height] = *stated.size;
    if (choice.has_size && (width != rules.width || height != rules.height)) {
      throw InputError("its board is {}x{}, but the game is {}", width, height, to_string(rules));
    }
    rules = resized(rules, width, height);
  }
  return {.position = Position(rules),
          .rules_assumed = !choice.is_given && (!stated.rules || stated.is_hint)};
}

Point point_from_top(int x, int y, const Rules& rules) {
  if (!rules.contains(x, y))
    throw InputError("the point is off the {}x{} board", rules.width, rules.height);
  return {x, rules.height - 1 - y};
}

}  // namespace tengen
