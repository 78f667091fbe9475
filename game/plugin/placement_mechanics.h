// Adapts a plugin of <tengen/game.h>, whose stones stay, to the Mechanics interface.
#pragma once

#include "game/mechanics.h"
#include "game/plugin/tengen/game.h"

namespace tengen {

// An invalid answer from the plugin, or a change to its grid, is an InputError.
class PlacementMechanics final : public Mechanics {
 public:
  explicit PlacementMechanics(const game_v1::Game& game)
      : Mechanics({.symmetries = game.symmetries | 1U, .stones_stay = true}), game_(game) {}

  GameState start(const Rules& rules) const override;
  void apply(const Rules& rules, Point move, GameState& state) const override;
  PointSet legal_moves(const Position& position) const override;

 private:
  game_v1::Game game_;
};

}  // namespace tengen
