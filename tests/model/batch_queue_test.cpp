#include "model/batch_queue.h"

#include <latch>

#include "support/parallel.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// A leaf's phase stands for its number, and comes back as its value.
std::vector<Leaf> numbered(int first, int count) {
  std::vector<Leaf> leaves(count);
  for (Leaf& leaf : leaves) leaf.observation.phase = first++;
  return leaves;
}

class Echo : public Evaluator {
 public:
  explicit Echo(std::function<void(std::span<const Leaf>)> watch) : watch_(std::move(watch)) {}

  bool gains_from_batches() const override { return true; }
  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    watch_(leaves);
    for (std::size_t index = 0; index < leaves.size(); ++index)
      evaluations[index].value = static_cast<float>(leaves[index].observation.phase);
  }

 private:
  std::function<void(std::span<const Leaf>)> watch_;
};

EvaluatorFactory echoes(const std::function<void(std::span<const Leaf>)>& watch) {
  return [watch](const Rules&) { return std::make_unique<Echo>(watch); };
}

TEST(BatchQueue, LeavesThatComeWhileABatchIsInFlightFillTheNextOnes) {
  std::latch in_flight(1);
  std::latch all_sent(1);
  std::vector<std::size_t> sizes;
  const auto hold_the_first = [&](std::span<const Leaf> batch) {
    if (sizes.empty()) in_flight.count_down();
    all_sent.wait();
    sizes.push_back(batch.size());
  };
  BatchQueue queue(echoes(hold_the_first), {}, 4, 1);
  const std::vector<Leaf> leaves = numbered(0, 12);
  std::vector<Evaluation> evaluations(12);
  std::vector<std::future<void>> answers;
  for (int first = 0; first < 12; first += 3) {
    answers.push_back(queue.submit(std::span(leaves).subspan(first, 3),
                                   std::span(evaluations).subspan(first, 3)));
    in_flight.wait();
  }
  all_sent.count_down();
  for (std::future<void>& answer : answers) answer.get();
  EXPECT_THAT(sizes, ElementsAre(3, 4, 4, 1));
  for (int number = 0; number < 12; ++number) EXPECT_EQ(evaluations[number].value, number);
}

TEST(BatchQueue, EveryCallerGetsItsOwnAnswers) {
  const EvaluatorFactory evaluators =
      pooled(echoes([](std::span<const Leaf> batch) { EXPECT_LE(batch.size(), 5U); }), 5, 3);
  for_each_index(300, 6, [&](int call) {
    const std::vector<Leaf> leaves = numbered(100 * call, 1 + call % 13);
    std::vector<Evaluation> evaluations(leaves.size());
    evaluators({})->evaluate(leaves, evaluations);
    for (int number = 100 * call; const Evaluation& evaluation : evaluations)
      EXPECT_EQ(evaluation.value, number++);
  });
}

TEST(BatchQueue, AFailureReachesItsCallerAndTheQueueGoesOn) {
  const auto fail_at_two = [](std::span<const Leaf> batch) {
    if (batch.front().observation.phase == 2) throw std::logic_error("broken");
  };
  BatchQueue queue(echoes(fail_at_two), {}, 2, 2);
  std::vector<Evaluation> evaluations(7);
  EXPECT_THROW(queue.submit(numbered(0, 7), evaluations).get(), std::logic_error);
  queue.submit(numbered(10, 7), evaluations).get();
  EXPECT_EQ(evaluations.back().value, 16);
}

}  // namespace
}  // namespace tengen
