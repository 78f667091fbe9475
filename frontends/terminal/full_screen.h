// A game on a full-screen board: keys, clicks and typed commands.
#pragma once

#include <stop_token>

#include "frontends/terminal/screen.h"
#include "frontends/terminal/live_game.h"

namespace tengen::terminal {

// Until a person leaves, or a stop request comes.
void play_full_screen(Screen& screen, Table& table, const std::stop_token& stop);

}  // namespace tengen::terminal
