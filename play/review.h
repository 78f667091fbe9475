// Judges every move of a game.
#pragma once

#include <vector>

#include "search/player.h"

namespace tengen {

struct ReviewedMove {
  // A move that gives away more win chance than this is a mistake.
  static constexpr float kMistake = 0.15F;

  // From 1.
  int number = 0;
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

// Calls `visit` with each move, the last one first, until a stop request. A player that gives no
// values is an InputError.
void review_backwards(Position game, Player& player, const Limits& limits,
                      const std::stop_token& stop,
                      const std::function<void(const ReviewedMove&)>& visit);

// The same, as a list in playing order.
std::vector<ReviewedMove> review_game(const Position& game, Player& player, const Limits& limits);

}  // namespace tengen
