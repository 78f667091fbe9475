// Measures how well self-play feeds a net that works in batches.
#pragma once

#include <mutex>
#include <optional>

#include "search/evaluator.h"
#include "support/stopwatch.h"

namespace tengen {

// Each is a share, from 0 to 1.
struct BatchLoad {
  // Of the places in the batches, those that held a leaf.
  double fullness = 0;
  // Of the searching threads' time, that spent waiting for the net.
  double search_waiting = 0;
  // Of the whole time, that in which the net had no batch.
  double net_waiting = 0;
};

// Any thread may call anything.
class BatchMeter {
 public:
  explicit BatchMeter(int batch) : batch_(batch) {}

  // The same evaluators, with their batches counted. The meter must outlive them.
  EvaluatorFactory watch(const EvaluatorFactory& evaluators);
  void add_searcher(double seconds, double seconds_waiting);
  // Since the meter was made. Nothing if there has been no batch.
  std::optional<BatchLoad> load();

 private:
  class Watched;

  void begin_batch(std::size_t leaves);
  void end_batch();

  int batch_;
  Stopwatch clock_;
  std::mutex lock_;
  double batches_ = 0;
  double leaves_ = 0;
  int in_flight_ = 0;
  double busy_seconds_ = 0;
  double search_seconds_ = 0;
  double waiting_seconds_ = 0;
};

}  // namespace tengen
