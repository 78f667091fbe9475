// Decides who plays each colour in the terminal, from the flags and from a saved game.
#pragma once

#include <array>

#include "arena/players/player_spec.h"
#include "frontends/cli/command_line.h"
#include "game/records/record.h"

namespace tengen {

// The players or difficulties that the command line names. At most two are given.
struct Seating {
  std::optional<std::string> opponent;
  std::optional<std::string> black;
  std::optional<std::string> white;
};

struct SeatedPlayers {
  Rules rules;
  // Black's player comes first.
  std::array<PlayerSpec, 2> players;
};

// A colour that no flag names goes to the user, unless the user plays the other one.
SeatedPlayers players_for_new_game(const Seating& seating, const CommonOptions& options);

// The players that the record names, unless flags name others. A human keeps a person's recorded
// name. Any other name that is replaced is kept in a comment in `game`.
SeatedPlayers players_to_resume(const Seating& seating, Record& game);

}  // namespace tengen
