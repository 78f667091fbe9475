#include "selfplay/batch_meter.h"

namespace tengen {

class BatchMeter::MeteredEvaluator final : public Evaluator {
 public:
  MeteredEvaluator(BatchMeter& meter, std::unique_ptr<Evaluator> evaluator)
      : meter_(meter), evaluator_(std::move(evaluator)) {}

  bool gains_from_batches() const override { return evaluator_->gains_from_batches(); }
  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    meter_.begin_batch(leaves.size());
    evaluator_->evaluate(leaves, evaluations);
    meter_.end_batch();
  }

 private:
  BatchMeter& meter_;
  std::unique_ptr<Evaluator> evaluator_;
};

EvaluatorFactory BatchMeter::watch(const EvaluatorFactory& evaluators) {
  return [this, evaluators](const Rules& rules) {
    return std::make_unique<MeteredEvaluator>(*this, evaluators(rules));
  };
}

void BatchMeter::begin_batch(std::size_t leaves) {
  const std::scoped_lock held(lock_);
  ++batches_;
  leaves_ += static_cast<double>(leaves);
  if (in_flight_++ == 0) busy_seconds_ -= clock_.seconds();
}

void BatchMeter::end_batch() {
  const std::scoped_lock held(lock_);
  if (--in_flight_ == 0) busy_seconds_ += clock_.seconds();
}

void BatchMeter::add_searcher(double seconds, double seconds_waiting) {
  const std::scoped_lock held(lock_);
  search_seconds_ += seconds;
  waiting_seconds_ += seconds_waiting;
}

std::optional<BatchLoad> BatchMeter::load() {
  const std::scoped_lock held(lock_);
  if (batches_ == 0) return std::nullopt;
  return BatchLoad{leaves_ / (batches_ * batch_), waiting_seconds_ / search_seconds_,
                   1 - busy_seconds_ / clock_.seconds()};
}

}  // namespace tengen
