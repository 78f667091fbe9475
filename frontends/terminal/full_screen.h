// The full-screen interface, which handles keys, clicks and typed commands.
#pragma once

#include <stop_token>

#include "frontends/terminal/live_game.h"
#include "frontends/terminal/screen.h"

namespace tengen::terminal {

// Plays until the user quits, or a stop is requested.
void play_full_screen(Screen& screen, LiveGame& live, const std::stop_token& stop);

}  // namespace tengen::terminal
