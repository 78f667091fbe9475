// The training loop: play, learn, rate, save.
#pragma once

#include <functional>
#include <stop_token>

#include "trainer/rater.h"
#include "trainer/replay_window.h"
#include "trainer/run_directory.h"

namespace tengen {

class Training {
 public:
  // Goes on with the run in `directory`, or begins one from `first_net` or from random weights.
  // Nothing is written unless `config` suits the run.
  Training(RunDirectory directory, const Config& config, const std::optional<Net>& first_net,
           int threads);

  // Of the last generation committed.
  const Metrics& metrics() const { return committed_; }

  // Until the config's generations are done, `seconds` have passed, or a stop request comes. The
  // last two lose only the generation in progress. Call it once.
  void run(double seconds, const std::stop_token& stop,
           const std::function<void(const Metrics&)>& on_generation);

 private:
  bool run_generation(const std::stop_token& stop);

  RunDirectory directory_;
  Config config_;
  int threads_;
  RunState state_;
  Metrics committed_;
  ReplayWindow window_;
  Rater rater_;
  EvaluatorFactory evaluators_;
  // Runs from the moment that the run's `seconds` stood at `earlier_seconds_`.
  Stopwatch clock_;
  double earlier_seconds_;
};

}  // namespace tengen
