// A run in memory, with the loop's two steps that all ranks share: play and learn. Every rank has
// the same replica, makes the same calls in the same order, and gets the same answers. After a stop
// request a call returns false or nothing, and the state is of no more use.
#pragma once

#include <future>
#include <thread>

#include "selfplay/workers.h"
#include "trainer/distillation/teacher.h"

namespace tengen {

using Games = std::vector<GameRecord>;

class Replica {
 public:
  // The learner already has the state's weights.
  Replica(RunState state, std::shared_ptr<Learner> learner, const Hardware& hardware,
          const Notify& notify, std::optional<OfflineGames> offline = {});

  RunState& state() { return state_; }
  const Learner& learner() const { return *learner_; }
  const ModelCheckpoint& checkpoint() const { return *checkpoint_; }
  // The run's net: that checkpoint, unless a teacher's net plays for it.
  std::shared_ptr<const ModelCheckpoint> player() const {
    return teacher_.player(state_, checkpoint_);
  }
  bool is_finished() const { return state_.metrics.generation >= state_.config.generations; }
  bool has_diverged() const { return has_diverged_; }

  // The leader first sends the others its state and the games of its replay buffer. They take the
  // state by `await_leader`, and the games by `follow`.
  bool lead(const RunDirectory& directory);
  bool follow() { return fill_window({}); }

  // Returns the next generation's games.
  std::optional<Games> play();
  // Trains on those games and the window's, and advances the state to their generation.
  bool learn(const Games& games);

 private:
  using LoadGames = std::function<Games(int generation)>;
  using SelfPlayJob = std::function<SelfPlayResult(const std::stop_token&)>;

  bool fill_window(const LoadGames& load);
  // Gives every rank the games that the leader loads.
  std::optional<Games> broadcast_games(const LoadGames& load, int generation) const;
  std::optional<Games> self_play();
  // The job plays this rank's share of a generation, with the net as it is now.
  SelfPlayJob self_play_job(int generation) const;
  // The number of positions that the learner's earlier samples will have come from.
  double earlier_positions() const;

  RunState state_;
  std::shared_ptr<Learner> learner_;
  std::shared_ptr<const ModelCheckpoint> checkpoint_;
  Hardware hardware_;
  Notify notify_;
  Teacher teacher_;
  ReplayBuffer window_;
  bool has_diverged_ = false;
  // The metrics of the generation in progress.
  Metrics next_;
  // With `learner.overlap`, the generation after that is played in the background.
  std::future<SelfPlayResult> games_ahead_;
  std::jthread playing_ahead_;
};

}  // namespace tengen
