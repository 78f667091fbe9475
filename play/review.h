// Judges every move of a game.
#pragma once

#include <vector>

#include "search/player.h"

namespace tengen {

struct ReviewedMove {
  // A move that gives away more win chance than this is a mistake.
  static constexpr float kMistake = 0.15F;

  Point move;
  Color mover = Color::Black;
  // What the player would have done.
  Point best;
  // The mover's, from 0 to 1, with a draw counting half.
  float chance_before = 0;
  float chance_after = 0;

  float black_chance() const { return mover == Color::Black ? chance_after : 1 - chance_after; }
  bool is_mistake() const { return move != best && chance_before - chance_after > kMistake; }
};

// One entry for each move. A player that gives no values is an InputError.
std::vector<ReviewedMove> review_game(Position game, Player& player, const Limits& limits);

}  // namespace tengen
