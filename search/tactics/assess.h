// What the rules alone settle about a position without any search: wins at once, forced blocks,
// and threats that cannot be met. In a game without rows, that is nothing.
#pragma once

#include "search/proof.h"

namespace tengen {

struct Assessment {
  // The proof is for the side to move.
  Proof proof;
  // These moves are legal, and there is at least one. In a win they are the quickest, and in a loss
  // they resist. Otherwise every move left out loses, or transposes to a turn that starts with one.
  PointSet moves;
  // Whether the whole turn has to go to answering a threat.
  bool forced = false;
  // Whether the side to move can leave a row one stone short.
  bool has_fours = false;
};

// The game must not be over.
Assessment assess(const Position& position);

// Whether having to move may do harm, in a game that lets people pass (Renju). While many points
// are empty, one of them is as good as a pass.
bool passing_may_help(const Position& position);

// Plays on until the game ends. `assess` must know the result.
void play_out_assessed(Position& position);

}  // namespace tengen
