// The choices of the Swap2 opening.
#pragma once

#include "play/engine.h"

namespace tengen {

// Black, white and black stones that leave the game as even as the engine can find.
std::vector<Point> propose_swap2(Engine& engine, const Rules& rules, const Limits& limits,
                                 const std::stop_token& stop);

// White is to move. Returns its move if White is the side to take, and otherwise no point.
Point answer_swap2(Engine& engine, const Position& position, const Limits& limits,
                   const std::stop_token& stop);

}  // namespace tengen
