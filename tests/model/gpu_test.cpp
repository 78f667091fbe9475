// The GPU, and on the CPU the bfloat16 that it computes with.
#include <cmath>
#include <deque>

#include "model/torch/backend.h"
#include "selfplay/workers.h"
#include "support/parallel.h"
#include "tests/helpers/nets.h"
#include "trainer/learning/steps.h"

namespace tengen {
namespace {

// What bfloat16 may change: a value, or a logit as a share of one more than its size; and a
// gradient, as a share of its length.
constexpr float kBfloat16Tolerance = 0.05F;
constexpr double kBfloat16GradientTolerance = 0.1;

using SumGradients =
    std::function<std::vector<double>(const Net&, std::span<const Sample>, std::span<float>)>;

double distance(std::span<const float> one, std::span<const float> other) {
  double length = 0;
  for (std::size_t at = 0; at < one.size(); ++at) length = std::hypot(length, one[at] - other[at]);
  return length;
}

void expect_float32_gradient(const NetShape& shape, const SumGradients& sum) {
  const Rules rules = parse_rules("renju:9");
  const Net net = lively_net(rules, shape);
  const std::vector<Sample> samples = samples_of(some_leaves(rules));
  std::vector<float> expected(net.weights.size());
  std::vector<float> got(net.weights.size());
  const std::vector<double> losses = sum_gradients_plainly(net, samples, expected);
  EXPECT_NEAR(sum(net, samples, got)[kPolicyHead], losses[kPolicyHead], 0.01 * losses[kPolicyHead]);
  EXPECT_LT(distance(got, expected) / distance(std::vector<float>(got.size()), expected),
            kBfloat16GradientTolerance);
}

TEST(Resnet, InBfloat16StaysNearFloat32) {
  const Rules rules = parse_rules("renju:9");
  const Net net = lively_net(rules, kSmallResnet);
  const std::vector<Leaf> leaves = some_leaves(rules);
  expect_close(leaves, evaluate(gpu_like_evaluators(net, FloatType::Bfloat16), rules, leaves),
               evaluate(plain_evaluators(net), rules, leaves), kBfloat16Tolerance);
  expect_float32_gradient(kSmallResnet, [](const Net& trained, auto samples, auto gradient) {
    return sum_gradients_plainly(trained, samples, gradient, FloatType::Bfloat16);
  });
}

class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    const std::string error = error_of([&] { device = open_device("cuda"); });
    if (!device.gpu) GTEST_SKIP() << error;
  }
  Device device;
};

TEST_F(Gpu, EvaluatesAsTheCpuDoesOnManyThreadsAndInBatchesOfAnySize) {
  const Rules rules = parse_rules("renju:9");
  const Net net = lively_net(rules, kSmallResnet);
  const std::vector<Leaf> leaves = some_leaves(rules);
  const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), rules, leaves);
  for (const EvaluatorFactory& evaluators :
       {fastest_evaluators(net, 1, device), player_evaluators(net, 1, device)}) {
    for_each_index(static_cast<int>(leaves.size()), 4, [&](int first) {
      const std::span<const Leaf> part = std::span(leaves).subspan(first);
      expect_close(part, evaluate(evaluators, rules, part), std::span(expected).subspan(first),
                   kBfloat16Tolerance);
    });
  }
}

TEST_F(Gpu, FindsTheCpusGradientsForEveryKindOfNet) {
  for (const NetShape& shape :
       {kSmallResnet, NetShape{.layers = 2}, NetShape{.kind = NetKind::Pairs, .layers = 2}}) {
    expect_float32_gradient(shape, [&](const Net& net, auto samples, auto gradient) {
      return sum_gradients(net, samples, gradient, device);
    });
  }
}

TEST_F(Gpu, NetsThatComeAndGoEachKeepTheirOwnWeights) {
  const Rules rules = parse_rules("renju:9");
  const std::vector<Leaf> leaves = some_leaves(rules);
  std::deque<std::pair<EvaluatorFactory, std::vector<Evaluation>>> alive;
  for (int number = 0; number < 8; ++number) {
    Net net = lively_net(rules, kSmallResnet);
    net.weights[net.plan.layout["value.output.bias"].offset] = static_cast<float>(number % 3 - 1);
    net.weights[net.plan.layout["stem.shift"].offset + number] += 1;
    alive.emplace_back(player_evaluators(net, 1, device),
                       evaluate(plain_evaluators(net), rules, leaves));
    if (alive.size() > 2) alive.pop_front();
    for (const auto& [evaluators, expected] : alive)
      expect_close(leaves, evaluate(evaluators, rules, leaves), expected, kBfloat16Tolerance);
  }
}

TEST_F(Gpu, PlaysPatternNetsAsTheCpuDoes) {
  for (const NetKind kind : {NetKind::Pairs, NetKind::Lines}) {
    const Net net = lively_net(parse_rules("renju:9"), {.kind = kind, .layers = 2});
    const std::vector<Leaf> leaves = some_leaves(net.rules);
    expect_close(leaves, evaluate(fastest_evaluators(net, 1, device), net.rules, leaves),
                 evaluate(plain_evaluators(net), net.rules, leaves), 1e-3F);
  }
}

TEST_F(Gpu, LearnsAsTheCpuDoes) {
  const Net net = lively_net(parse_rules("renju:9"), kSmallResnet);
  ReplayBuffer window(net.rules, {});
  window.add(1, play_games(net.rules, {.games = 8, .simulations = 2, .openings = {}},
                           plain_evaluators(net), 1, 1, {})
                    .games);
  Optimizer expected(net);
  Optimizer got(net);
  for (int call = 0; call < 2; ++call) {
    const Losses losses = learn(expected, window, {.batch = 64}, 3, 1, {}, {});
    const Losses found = learn(got, window, {.batch = 64}, 3, 1, {2, device}, {});
    EXPECT_NEAR(found[kPolicyHead].loss, losses[kPolicyHead].loss, 0.01 * losses[kPolicyHead].loss);
    EXPECT_NEAR(found[kValueHead].loss, losses[kValueHead].loss, 0.03 * losses[kValueHead].loss);
  }
  EXPECT_LT(distance(got.first_moment, expected.first_moment),
            0.3 * distance(std::vector<float>(got.first_moment.size()), expected.first_moment));
}

}  // namespace
}  // namespace tengen
