// Who plays in the terminal, from the flags and from a saved game.
#pragma once

#include <array>

#include "frontends/cli/command_line.h"
#include "game/records/record.h"

namespace tengen {

// Black's and White's, as players or difficulties.
using PlayerNames = std::array<std::string, 2>;

// Whether it is a player or a difficulty, and not just what somebody is called.
bool names_a_player(std::string_view name, const Rules& rules);

// A colour that no flag names goes to the person, unless the person has the other one.
PlayerNames choose_players(const Options& options);

// Those that the game's record names, unless flags name others.
PlayerNames players_to_resume(const Options& options, const Record& game);

}  // namespace tengen
