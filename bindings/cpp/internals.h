// The private state behind the installed headers' classes.
#pragma once

#include <stop_token>

#include "bindings/cpp/tengen/engine.h"
#include "game/position.h"

namespace tengen::v1 {

struct Game::State {
  Position position;
};

struct Stop::State {
  std::stop_source source;
};

inline Point public_move(tengen::Point move) {
  return move == kPassMove ? kPass : Point{move.x(), move.y()};
}

// The move need not be legal. One that is off the board is an InputError.
tengen::Point own_move(Point point, const Rules& rules);

struct Internals {
  static const Position& of(const Game& game) { return game.state_->position; }
  static Game game_at(const Position& position) {
    Game game(tengen::to_string(position.rules()));
    game.state_->position = position;
    return game;
  }
  static std::stop_token of(const Stop& stop) { return stop.state_->source.get_token(); }
};

}  // namespace tengen::v1
