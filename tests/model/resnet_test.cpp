#include <cmath>
#include <thread>

#include "model/torch/backend.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

TEST(Resnet, AResultDoesNotDependOnTheRestOfItsBatch) {
  const Rules rules = parse_rules("renju:9");
  const EvaluatorFactory evaluators =
      gpu_evaluators(lively_net(rules, kSmallResnet), {}, FloatType::Float32);
  const std::vector<Leaf> leaves = some_leaves(rules);
  const std::span<const Leaf> first = std::span(leaves).first(1);
  expect_close(first, evaluate(evaluators, rules, first), evaluate(evaluators, rules, leaves),
               1e-4F);
}

TEST(Resnet, FoldedBatchNormMatchesTrainingOnceTheStatisticsAreTheBatchs) {
  const Rules rules = parse_rules("mnk:6x5x4");
  Net net = lively_net(rules, kSmallResnet);
  std::vector<Leaf> leaves = some_leaves(rules);
  std::erase_if(leaves, [](const Leaf& leaf) { return leaf.moves.size() < 2; });
  const std::vector<Sample> samples = samples_of(leaves);
  std::vector<float> gradient(net.weights.size());
  const std::vector<double> trained = sum_gradients(net, samples, gradient);
  for (std::size_t at = net.plan.layout.trained_size; at < gradient.size(); ++at)
    net.weights[at] -= gradient[at] / static_cast<float>(samples.size());
  const std::vector<Evaluation> evaluations = evaluate(fastest_evaluators(net, 1), rules, leaves);
  double loss = 0;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const double target = (samples[index].value + 1) / 2;
    const double chance = (evaluations[index].value + 1) / 2;
    loss -= target * std::log(chance) + (1 - target) * std::log(1 - chance);
  }
  EXPECT_NEAR(loss, trained[kValueHead], 0.005 * trained[kValueHead]);
}

TEST(Resnet, EvaluatingStartsNoThreadsAndHoldsNoMemory) {
  const auto entries = [](const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  };
  const auto resident_pages = [] {
    const std::string sizes = contents("/proc/self/statm");
    return std::stol(sizes.substr(sizes.find(' ')));
  };
  const EvaluatorFactory evaluators =
      gpu_evaluators(lively_net({}, kSmallResnet), {}, FloatType::Float32);
  const std::vector<Leaf> leaves = some_leaves({});
  const auto threads = entries("/proc/self/task");
  std::jthread([&] {
    const std::unique_ptr<Evaluator> evaluator = evaluators({});
    std::vector<Evaluation> evaluations(leaves.size());
    for (int round = 0; round < 10; ++round) evaluator->evaluate(leaves, evaluations);
    const auto before = resident_pages();
    for (int round = 0; round < 100; ++round) evaluator->evaluate(leaves, evaluations);
    EXPECT_LT(resident_pages() - before, 5000);
    EXPECT_EQ(entries("/proc/self/task"), threads + 1);
  }).join();
}

TEST(Resnet, TheFastFormsMatchThePlainOneForEveryRuleSetAndInstructionSet) {
  // From 1, where a hidden layer is as narrow as an output.
  int channels = -6;
  for (const Rules& rules : varied_rules()) {
    SCOPED_TRACE(to_string(rules));
    channels = channels % 35 + 7;
    const Net net = lively_net(rules, {NetKind::Resnet, channels, channels % 2 + 1});
    std::vector<Leaf> leaves = some_leaves(rules);
    leaves.erase(leaves.begin(), leaves.end() - std::min<std::ptrdiff_t>(std::ssize(leaves), 20));
    const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), rules, leaves);
    expect_close(leaves, evaluate(gpu_evaluators(net, {}, FloatType::Float32), rules, leaves),
                 expected, 1e-3F);
    const EvaluatorFactory fast = fastest_evaluators(net, 1);
    for_each_instruction_set(
        [&] { expect_close(leaves, evaluate(fast, rules, leaves), expected, 1e-3F); });
  }
}

TEST(Resnet, AnOutputThatIsNotANumberNeverReachesTheSearch) {
  Net net = lively_net({}, kSmallResnet);
  weights_of(net, "stem.variance").front() = -1;
  for (const EvaluatorFactory& evaluators : {fastest_evaluators(net, 1), plain_evaluators(net)}) {
    EXPECT_THAT([&] { evaluate(evaluators, {}, some_leaves({})); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("NaN")));
  }
}

}  // namespace
}  // namespace tengen
