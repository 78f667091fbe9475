// A search's focus as users give it.
#pragma once

#include <string_view>

#include "search/player.h"

namespace tengen {

// From two lists of moves.
Focus parse_focus(std::string_view excluded, std::string_view only, int lines,
                  const Position& position);

// It is an InputError if the player cannot keep to the focus, or no move is left to search.
void check_focus(const Focus& focus, const Player& player, const Position& position);

}  // namespace tengen
