// The training loop: play, learn, rate, save. The leader runs it; any other ranks help with the
// first two steps, and touch no file.
#pragma once

#include <functional>
#include <stop_token>

#include "trainer/rater.h"
#include "trainer/replica.h"
#include "trainer/run_writer.h"

namespace tengen {

class Training {
 public:
  // Goes on with the run in `directory`, or begins one from `first_net` or from random weights.
  // Nothing is written unless `config` suits the run and the hardware.
  Training(const RunDirectory& directory, const Config& config, const std::optional<Net>& first_net,
           const Hardware& hardware, Notify notify);

  // Of the last generation committed.
  const Metrics& metrics() const { return committed_; }

  // Until the config's generations are done, `seconds` have passed, or a stop request comes. The
  // last two lose only the generation in progress. Call it once.
  void run(double seconds, const std::stop_token& stop,
           const std::function<void(const Metrics&)>& on_generation);

 private:
  bool run_generation();

  std::shared_ptr<Ranks> ranks_;
  Notify notify_;
  RunWriter writer_;
  Replica replica_;
  Metrics committed_;
  Rater rater_;
  // Runs from the moment that the run's `seconds` stood at `earlier_seconds_`.
  Stopwatch clock_;
  double earlier_seconds_;
};

// For the leader, in place of Training::run.
void dismiss(Ranks& ranks);

// For every other rank: the state that the leader starts from, or nothing if it is dismissed. With
// a state, it must go on to assist.
std::optional<RunState> await_leader(Ranks& ranks);
void assist(RunState state, const Hardware& hardware, const std::stop_token& stop);

}  // namespace tengen
