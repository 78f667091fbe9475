#include "model/batch_queue.h"

#include <algorithm>
#include <map>

namespace tengen {
namespace {

class QueuedEvaluator final : public Evaluator {
 public:
  explicit QueuedEvaluator(std::shared_ptr<BatchQueue> queue) : queue_(std::move(queue)) {}

  bool gains_from_batches() const override { return true; }
  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    queue_->submit(leaves, evaluations).get();
  }

 private:
  std::shared_ptr<BatchQueue> queue_;
};

// Most of an evaluation is spare room for logits.
void copy_used(const Evaluation& from, Evaluation& to) {
  to.value = from.value;
  to.rated = from.rated;
  std::copy_n(from.logits.begin(), from.rated.size(), to.logits.begin());
}

}  // namespace

BatchQueue::BatchQueue(const EvaluatorFactory& evaluators, const Rules& rules, int batch,
                       int servers)
    : batch_(batch) {
  for (int server = 0; server < servers; ++server) {
    std::unique_ptr<Evaluator> evaluator = evaluators(rules);
    gains_from_batches_ = evaluator->gains_from_batches();
    servers_.emplace_back(
        [this, own = std::move(evaluator)](const std::stop_token& closed) { serve(*own, closed); });
  }
}

std::future<void> BatchQueue::submit(std::span<const Leaf> leaves,
                                     std::span<Evaluation> evaluations) {
  auto request = std::make_shared<Request>(Request{leaves, evaluations});
  std::future<void> done = request->done.get_future();
  std::unique_lock held(lock_);
  waiting_.push_back(std::move(request));
  // A thread that is woken while the lock is held would at once have to wait again.
  held.unlock();
  arrived_.notify_one();
  return done;
}

void BatchQueue::serve(Evaluator& evaluator, const std::stop_token& closed) {
  std::vector<Leaf> leaves;
  std::vector<Evaluation> evaluations(batch_);
  for (std::vector<Piece> pieces; !(pieces = take_batch(closed)).empty();) {
    try {
      leaves.clear();
      for (const auto& [request, first, count] : pieces)
        std::ranges::copy(request->leaves.subspan(first, count), std::back_inserter(leaves));
      evaluator.evaluate(leaves, std::span(evaluations).first(leaves.size()));
      for (const Evaluation* from = evaluations.data();
           const auto& [request, first, count] : pieces) {
        for (Evaluation& to : request->evaluations.subspan(first, count)) copy_used(*from++, to);
      }
      finish(pieces, nullptr);
    } catch (...) {
      finish(pieces, std::current_exception());
    }
  }
}

std::vector<BatchQueue::Piece> BatchQueue::take_batch(const std::stop_token& closed) {
  std::unique_lock held(lock_);
  arrived_.wait(held, closed, [&] { return !waiting_.empty(); });
  std::vector<Piece> pieces;
  for (std::size_t room = batch_; room > 0 && !waiting_.empty();) {
    Request& request = *waiting_.front();
    const std::size_t count = std::min(room, request.leaves.size() - request.taken);
    pieces.push_back({waiting_.front(), request.taken, count});
    room -= count;
    request.taken += count;
    if (request.taken == request.leaves.size()) waiting_.pop_front();
  }
  const bool has_more = !waiting_.empty();
  held.unlock();
  if (has_more) arrived_.notify_one();
  return pieces;
}

void BatchQueue::finish(std::span<const Piece> pieces, const std::exception_ptr& failure) {
  for (const Piece& piece : pieces) {
    Request& request = *piece.request;
    std::unique_lock held(lock_);
    if (failure) request.failure = failure;
    request.answered += piece.count;
    if (request.answered < request.leaves.size()) continue;
    held.unlock();
    request.failure ? request.done.set_exception(request.failure) : request.done.set_value();
  }
}

EvaluatorFactory pooled(EvaluatorFactory evaluators, int batch, int servers) {
  struct Queues {
    std::mutex lock;
    // Each game's queue.
    std::map<std::string, std::weak_ptr<BatchQueue>> in_use;
  };
  return [=, evaluators = std::move(evaluators),
          queues = std::make_shared<Queues>()](const Rules& rules) {
    const std::scoped_lock held(queues->lock);
    std::weak_ptr<BatchQueue>& in_use = queues->in_use[to_string(rules)];
    std::shared_ptr<BatchQueue> queue = in_use.lock();
    if (!queue) in_use = queue = std::make_shared<BatchQueue>(evaluators, rules, batch, servers);
    return std::make_unique<QueuedEvaluator>(queue);
  };
}

}  // namespace tengen
