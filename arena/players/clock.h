// A clock for the whole game, with Fischer's increment. All times are in milliseconds.
#pragma once

#include <memory>

#include "search/player.h"

namespace tengen {

// What the Gomocup protocol gives as the time left of a game without a limit.
inline constexpr double kNoClock = 2147483647;

// How long to think now, so that the `spare` time lasts however long the game goes on.
Limits turn_allowance(double spare, double increment);

enum class Pacing : std::uint8_t {
  ByAllowance,  // the player is given each turn's time as a limit
  ByItself,     // it is only told the clock, as an outside engine is
};

// `player` on a clock that starts each game as `start`. Overstepping it is a Forfeit.
std::unique_ptr<Player> on_clock(std::unique_ptr<Player> player, const ClockReading& start,
                                 Pacing pacing);

}  // namespace tengen
