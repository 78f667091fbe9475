// Adapts a plugin's functions to the Mechanics interface.
#pragma once

#include "game/mechanics.h"
#include "game/plugin/tengen/game.h"

namespace tengen {

class PluginMechanics final : public Mechanics {
 public:
  explicit PluginMechanics(const game_v1::Game& game) : game_(game) {}

  PointSet legal_moves(const Position& position) const override;
  // An invalid answer from the plugin is an InputError.
  Verdict judge(const Position& position) const override;
  unsigned symmetries() const override { return game_.symmetries | 1U; }
  void check_setup(const Board& board, Color to_move) const override;
  std::uint64_t hidden_state(const Position& position) const override;

 private:
  game_v1::Game game_;
};

}  // namespace tengen
