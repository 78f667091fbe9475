#include "play/focus.h"

#include "game/notation.h"
#include "support/error.h"

namespace tengen {

Focus parse_focus(std::string_view excluded, std::string_view only, int lines, const Rules& rules) {
  Focus focus{.lines = lines};
  for (const Point point : at_place("exclude", [&] { return parse_points(excluded, rules); }))
    focus.excluded.insert(point);
  for (const Point point : at_place("only", [&] { return parse_points(only, rules); }))
    focus.only.insert(point);
  return focus;
}

void check_focus(const Focus& focus, const Player& player, const Position& position) {
  if (focus == Focus() || position.is_over()) return;
  if (!player.can_focus())
    throw InputError("only a net can leave out moves or search several lines");
  if (const PointSet illegal = focus.only - position.legal_moves(); !illegal.empty()) {
    throw InputError("only: {} is {}", to_string(illegal.first()),
                     position.board().is_empty(illegal.first()) ? "forbidden to Black" : "taken");
  }
  if (focus.first_stones(position).empty()) throw InputError("every move is excluded");
}

}  // namespace tengen
