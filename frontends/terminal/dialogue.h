// A game as a plain dialogue: the board is printed, and people type their points.
#pragma once

#include <iosfwd>

#include "frontends/terminal/live_game.h"

namespace tengen {

// Until the game ends, a person leaves, or the input does.
// After the game it takes review, save and comment, for as long as it `expects_more`.
void play_dialogue(Table& table, std::istream& input, std::ostream& output,
                   const std::function<bool()>& expects_more = {});

}  // namespace tengen
