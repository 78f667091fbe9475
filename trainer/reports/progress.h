// The progress lines that the terminal shows while a run trains.
#pragma once

#include <deque>

#include "support/status_lines.h"
#include "support/stopwatch.h"
#include "trainer/config/config.h"
#include "trainer/ratings/rating_curve.h"
#include "trainer/storage/metrics.h"

namespace tengen {

class TrainingProgress {
 public:
  // This call resumes from `start`, and ends at the config's generations or after `seconds`.
  TrainingProgress(const Metrics& start, const Config& config, double seconds);

  void show(const Metrics& metrics, const RatingCurve& curve);

 private:
  StatusLines status_;
  Stopwatch clock_;
  int generations_;
  double seconds_;
  // A log prints the caveat only once.
  std::optional<std::string> ladder_caveat_;
  // Rates are averaged over the last few generations, so that they are steady.
  std::deque<Metrics> recent_;
};

// An example is "batches 93% full  waiting: search 61% net 4%".
std::string to_string(const BatchLoad& load);

}  // namespace tengen
