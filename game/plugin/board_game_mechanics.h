// Adapts a plugin of <tengen/board_game.h> to the Mechanics interface.
#pragma once

#include <functional>

#include "game/mechanics.h"
#include "game/plugin/tengen/board_game.h"

namespace tengen {

// The functions of a game_v2::Game, in a form that can also call into an interpreter.
struct GameFunctions {
  using State = game_v2::State;

  GameFunctions() = default;
  explicit GameFunctions(const game_v2::Game& game);

  std::function<void(State&)> start;
  std::function<void(const State&, game_v2::MoveList&)> legal_moves;
  std::function<void(State&, game_v2::Move)> play;
  // Black's score and White's.
  std::function<std::array<int, 2>(const State&)> scores;
  std::function<char(const State&, game_v2::Point)> label;
  // Sets the bits of every cell, which begin as zeros.
  std::function<void(const State&, std::span<unsigned>)> planes;
  bool are_in_python = false;
};

// An invalid answer from the plugin, or a change to a const State, is an InputError.
class BoardGameMechanics final : public Mechanics {
 public:
  // It calls `functions`, and not those of `game`.
  BoardGameMechanics(const game_v2::Game& game, GameFunctions functions);

  // Null if no piece moves.
  const std::vector<Displacement>* displacements() const {
    return displacements_.empty() ? nullptr : &displacements_;
  }

  GameState start(const Rules& rules) const override;
  void apply(const Rules& rules, Point move, GameState& state) const override;
  PointSet legal_moves(const Position& position) const override;
  Result final_result(const Position& position) const override;
  std::optional<float> lead(const Position& position) const override;
  void fill_planes(const Position& position, std::span<PointSet> planes) const override;
  char label(const Position& position, Point point) const override;
  std::string tally(const Position& position) const override;

 private:
  // Returns what `question` makes of the plugin's form of the position.
  template <class Question>
  auto ask(const Position& position, Question question) const;
  void take_changes(const game_v2::State& changed, GameState& state) const;
  std::array<int, 2> scores(const Position& position) const;
  bool repeats(const Position& position, Point move) const;

  game_v2::Game game_;
  GameFunctions functions_;
  std::vector<Displacement> displacements_;
};

}  // namespace tengen
