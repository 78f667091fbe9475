#include "frontends/analysis/focus.h"

#include "game/notation.h"
#include "support/error.h"

namespace tengen {

Focus parse_focus(std::string_view excluded, std::string_view only, int lines,
                  const Position& position) {
  return {at_place("exclude", [&] { return parse_choices(excluded, position); }),
          at_place("only", [&] { return parse_choices(only, position); }), lines};
}

void check_focus(const Focus& focus, const Player& player, const Position& position) {
  if (focus == Focus() || position.is_over()) return;
  if (!player.can_focus())
    throw InputError("only a net can leave out moves or search several lines");
  if (const PointSet illegal = focus.only - position.legal_moves(); !illegal.empty()) {
    throw InputError("only: {} {}", move_name(illegal.first(), position.rules()),
                     why_illegal(position, illegal.first()));
  }
  if (focus.first_stones(position).empty()) throw InputError("every move is excluded");
}

}  // namespace tengen
