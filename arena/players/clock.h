// A clock for the whole game, with a Fischer increment. All times are in milliseconds.
#pragma once

#include <memory>

#include "search/player.h"

namespace tengen {

// What the Gomocup protocol gives as the time left of a game without a limit.
inline constexpr double kNoClock = 2147483647;

// How long to think now, so that the `spare` time lasts however long the game is.
Limits turn_allowance(double spare, double increment);

// Returns `limits` with the time of `allowance`, if that has one, capped by their own time.
Limits within_allowance(Limits limits, Limits allowance);

enum class Pacing : std::uint8_t {
  ByAllowance,  // the player is given each turn's time as a limit
  ByItself,     // it is only told the clock, as an external engine is
};

// Puts `player` on a clock that starts each game as `start`. Running out of time is a Forfeit.
std::unique_ptr<Player> on_clock(std::unique_ptr<Player> player, const ClockReading& start,
                                 Pacing pacing);

}  // namespace tengen
