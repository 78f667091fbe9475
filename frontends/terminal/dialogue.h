// The line-by-line interface: the board is printed, and users type their moves.
#pragma once

#include <iosfwd>

#include "frontends/terminal/live_game.h"

namespace tengen {

// Plays until the game ends, the user quits, or the input ends. After the game it accepts review,
// save and comment, for as long as it `expects_more`.
void play_dialogue(LiveGame& live, std::istream& input, std::ostream& output,
                   const std::function<bool()>& expects_more = {});

}  // namespace tengen
