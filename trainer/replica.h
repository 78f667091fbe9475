// A run in memory. Every rank has the same one, and they take its steps together: all must call
// `play` and `learn` in turn, and all get the same answers.
#pragma once

#include "trainer/hardware.h"
#include "trainer/replay_window.h"
#include "trainer/run_state.h"

namespace tengen {

class Replica {
 public:
  Replica(RunState state, Hardware hardware);

  RunState& state() { return state_; }
  bool is_finished() const { return state_.metrics.generation >= state_.config.generations; }

  // Fills the replay window with the games that the leader's `load` gives for each
  // generation. False after a stop request.
  bool recall(const std::function<std::vector<GameRecord>(int)>& load);

  // The next generation's games, or nothing after a stop request.
  std::optional<std::vector<GameRecord>> play();
  // Learns from those games and the window's, and so makes the state that of their generation.
  // After a stop request it returns false, and the state is of no use.
  bool learn_from(const std::vector<GameRecord>& games);

 private:
  // Grows the net if that is due, and takes the generation's steps. Nothing after a stop request.
  std::optional<Losses> take_steps(bool is_refilling);
  // False after a stop request.
  bool retire_teacher_if_level();

  RunState state_;
  Hardware hardware_;
  ReplayWindow window_;
  // Of the generation in progress.
  Metrics next_;
};

}  // namespace tengen
