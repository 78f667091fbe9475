// A player that is ready to take part in games, and the ways in which it may forfeit one.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "search/player.h"

namespace tengen {

// Thrown by a player that cannot continue. It loses that game.
class Forfeit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A player that resigns loses the game too, but has done nothing wrong.
class Resignation : public Forfeit {
 public:
  Resignation() : Forfeit("resigned") {}
};

struct Entrant {
  std::string name;
  Limits limits;
  // Each thread makes a player of its own.
  std::function<std::unique_ptr<Player>()> make;
  // The player that takes this entrant's steps under an opening rule, and its limits for each turn.
  std::function<std::unique_ptr<Player>()> make_negotiator{};
  Limits opening_limits{};
};

// Plays `turn` for the side to move. Anything but one whole, legal turn is a Forfeit.
void play_turn(Position& position, std::span<const Point> turn);

}  // namespace tengen
