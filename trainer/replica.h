// A run in memory. Every rank has the same one, and they take its steps together: all must call
// `play` and `learn` in turn, and all get the same answers.
#pragma once

#include <future>
#include <thread>

#include "selfplay/workers.h"
#include "trainer/hardware/hardware.h"
#include "trainer/learning/replay_window.h"
#include "trainer/storage/run_state.h"

namespace tengen {

class Replica {
 public:
  Replica(RunState state, Hardware hardware);

  RunState& state() { return state_; }
  bool is_finished() const { return state_.metrics.generation >= state_.config.generations; }

  // Only the leader's is called, with a generation.
  using LoadGames = std::function<std::vector<GameRecord>(int)>;

  // Fills the replay window with the games that `load` gives. False after a stop request.
  bool recall(const LoadGames& load);
  // The next generations take their games from `load`, for as long as `has_more` says so. Only the
  // leader's are called.
  void take_offline_games(LoadGames load, std::function<bool()> has_more);
  // Whether the next generation does.
  bool is_offline() const { return is_offline_; }

  // The next generation's games, or nothing after a stop request.
  std::optional<std::vector<GameRecord>> play();
  // Learns from those games and the window's, and so makes the state that of their generation.
  // After a stop request it returns false, and the state is of no use.
  bool learn_from(const std::vector<GameRecord>& games);

 private:
  using Playing = std::function<SelfPlayResult(const std::stop_token&)>;

  // This rank's games of a generation, by the net as it is now. It takes a copy of all it needs.
  Playing games_of(int generation) const;
  // Those of the next generation, which may have been begun already.
  SelfPlayResult own_games();
  // The leader's, on every rank. Nothing after a stop request.
  std::optional<std::vector<GameRecord>> shared_games(const LoadGames& load, int generation) const;
  void ask_whether_offline();
  // Grows the net if that is due, and takes the generation's steps. Nothing after a stop request.
  std::optional<Losses> take_steps(bool is_refilling);
  // False after a stop request.
  bool retire_teacher_if_level();

  RunState state_;
  Hardware hardware_;
  ReplayWindow window_;
  LoadGames load_offline_;
  std::function<bool()> has_more_offline_;
  bool is_offline_ = false;
  // Of the generation in progress.
  Metrics next_;
  // With `learner.overlap`: the games of the generation after that.
  std::future<SelfPlayResult> games_ahead_;
  std::jthread playing_ahead_;
};

}  // namespace tengen
