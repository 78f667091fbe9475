// Measures how well self-play keeps a batched evaluator, such as a GPU, busy.
#pragma once

#include <mutex>
#include <optional>

#include "search/evaluator.h"
#include "support/stopwatch.h"

namespace tengen {

struct BatchLoad {
  // The share of the batches' slots that held a leaf.
  double fullness = 0;
  // The share of the search threads' time that they spent waiting for the net.
  double search_waiting = 0;
  // The share of the wall time in which the net had no batch.
  double net_waiting = 0;
};

// All methods are thread-safe.
class BatchMeter {
 public:
  explicit BatchMeter(int batch) : batch_(batch) {}

  // Wraps the evaluators so that their batches are counted. The meter must outlive them.
  EvaluatorFactory watch(const EvaluatorFactory& evaluators);
  void add_searcher(double seconds, double seconds_waiting);
  // The load since the meter was made, or nothing if there has been no batch.
  std::optional<BatchLoad> load();

 private:
  class MeteredEvaluator;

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
