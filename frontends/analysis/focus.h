// Parses and checks a search's focus: the root moves to search, and the MultiPV count.
#pragma once

#include <string_view>

#include "search/player.h"

namespace tengen {

// `excluded` and `only` are move lists.
Focus parse_focus(std::string_view excluded, std::string_view only, int lines,
                  const Position& position);

// Throws an InputError if the player does not support the focus, or no move is left to search.
void check_focus(const Focus& focus, const Player& player, const Position& position);

}  // namespace tengen
