// Sums up a tournament's games.
#pragma once

#include "arena/rating.h"
#include "arena/tournament.h"

namespace tengen {

struct EntrantStanding {
  std::array<Tally, 2> by_color{};
  int turns = 0;
  double milliseconds = 0;

  double milliseconds_per_turn() const { return turns > 0 ? milliseconds / turns : 0; }
};

struct Standings {
  Standings(const Tournament& tournament, std::span<const PlayedGame> games);

  std::vector<EntrantStanding> entrants;
  // All games from one opening, or its mirror images, form a group.
  std::vector<Pairing> pairings;
};

}  // namespace tengen
