// Evaluates the leaves of many searches in shared batches, on threads of its own, while those
// searches continue. That is what keeps a GPU busy, and it works for any evaluator.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "search/evaluator.h"

namespace tengen {

// While one server's batch is on a GPU, another's is waiting for it and a third is being packed.
inline constexpr int kGpuServers = 3;

class BatchQueue {
 public:
  // Each of the `servers` has an evaluator, and takes up to `batch` of the leaves that are waiting.
  // None holds out for a full batch, so no mix of callers can leave a leaf unanswered.
  BatchQueue(const EvaluatorFactory& evaluators, const Rules& rules, int batch, int servers);

  // Any thread may submit one leaf or more. Both spans, and the queue, must live until the future
  // is ready. It throws what the evaluator threw.
  std::future<void> submit(std::span<const Leaf> leaves, std::span<Evaluation> evaluations);
  // Whether the servers' evaluators do.
  bool gains_from_batches() const { return gains_from_batches_; }

 private:
  // A request may be split between batches.
  struct Request {
    std::span<const Leaf> leaves;
    std::span<Evaluation> evaluations;
    std::size_t taken = 0;
    std::size_t answered = 0;
    std::exception_ptr failure{};
    std::promise<void> done{};
  };
  struct Piece {
    std::shared_ptr<Request> request;
    std::size_t first;
    std::size_t count;
  };

  void serve(Evaluator& evaluator, const std::stop_token& closed);
  // It returns no pieces once the queue is closed.
  std::vector<Piece> take_batch(const std::stop_token& closed);
  void finish(std::span<const Piece> pieces, const std::exception_ptr& failure);

  std::size_t batch_;
  bool gains_from_batches_ = false;
  std::mutex lock_;
  std::condition_variable_any arrived_;
  std::deque<std::shared_ptr<Request>> waiting_;
  std::vector<std::jthread> servers_;
};

// Evaluators that pass their leaves to one queue for each board, and wait for the answer.
EvaluatorFactory pooled(EvaluatorFactory evaluators, int batch, int servers);

}  // namespace tengen
