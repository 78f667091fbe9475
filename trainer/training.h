// The training loop: play, learn, rate, save. The leader runs it; any other ranks help with the
// first two steps, and touch no file.
#pragma once

#include <functional>
#include <stop_token>

#include "trainer/distillation/offline_games.h"
#include "trainer/ratings/rater.h"
#include "trainer/replica.h"
#include "trainer/storage/run_writer.h"

namespace tengen {

// The weights have stopped being finite. The run keeps its last good generation.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Training {
 public:
  // Goes on with the run in `directory`, or begins one from `first_net` or from random weights.
  // Nothing is written unless `config` suits the run and the hardware.
  Training(const RunDirectory& directory, const Config& config, const std::optional<Net>& first_net,
           const Hardware& hardware, Notify notify, OfflineGames offline = {});

  // Of the last generation committed.
  const Metrics& metrics() const { return committed_; }
  const NetShape& shape() { return replica_.state().optimizer.average.shape; }
  const RatingCurve& ratings() const { return rater_.curve(); }

  // Until the config's generations are done, `seconds` have passed, or a stop request comes. The
  // last two lose only the generation in progress. Call it once.
  void run(double seconds, const std::stop_token& stop,
           const std::function<void(const Metrics&)>& on_generation);

 private:
  // False after a stop request.
  bool play_and_learn(std::vector<GameRecord>& games);
  // False if a stop request spoilt the rating.
  bool rate_and_save(std::span<const GameRecord> games, double seconds_left);

  std::shared_ptr<Ranks> ranks_;
  Notify notify_;
  OfflineGames offline_;
  RunWriter writer_;
  Replica replica_;
  Metrics committed_;
  Rater rater_;
  // Runs from the moment that the run's `seconds` stood at `earlier_seconds_`.
  Stopwatch clock_;
  double earlier_seconds_;
};

// Refuses all that can be refused before a directory is touched, for so many such `runs` at once.
void check_start(const Config& config, const Hardware& hardware, int runs = 1);

// For the leader, in place of Training::run.
void dismiss(Ranks& ranks);

// For every other rank: the state that the leader starts from, or nothing if it is dismissed. With
// a state, it must go on to assist.
std::optional<RunState> await_leader(Ranks& ranks);
void assist(RunState state, const Hardware& hardware, const std::stop_token& stop);

}  // namespace tengen
