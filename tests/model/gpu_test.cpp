// The GPU, and on the CPU the bfloat16 that it computes in.
#include <cmath>

#include "model/torch/backend.h"
#include "support/parallel.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

// What bfloat16 may change: a value, or a logit as a share of one more than its size; and a
// gradient, as a share of its length.
constexpr float kBfloat16Tolerance = 0.05F;
constexpr double kBfloat16GradientTolerance = 0.1;

using SumGradients = std::function<Losses(const Net&, std::span<const Sample>, std::span<float>)>;

void expect_float32_gradient(const NetShape& shape, const SumGradients& sum) {
  const Rules rules = parse_rules("renju:9");
  const Net net = lively_net(rules, shape);
  const std::vector<Sample> samples = samples_of(some_leaves(rules));
  std::vector<float> expected(net.weights.size());
  std::vector<float> got(net.weights.size());
  const Losses losses = sum_gradients_plainly(net, samples, expected);
  EXPECT_NEAR(sum(net, samples, got).policy, losses.policy, 0.01 * losses.policy);
  double error = 0;
  double length = 0;
  for (std::size_t at = 0; at < got.size(); ++at) {
    error = std::hypot(error, got[at] - expected[at]);
    length = std::hypot(length, expected[at]);
  }
  EXPECT_LT(error / length, kBfloat16GradientTolerance);
}

TEST(Resnet, InBfloat16StaysNearFloat32) {
  const Rules rules = parse_rules("renju:9");
  const Net net = lively_net(rules, kSmallResnet);
  const std::vector<Leaf> leaves = some_leaves(rules);
  expect_close(leaves, evaluate(folded_evaluators(net, Precision::Bfloat16), rules, leaves),
               evaluate(plain_evaluators(net), rules, leaves), kBfloat16Tolerance);
  expect_float32_gradient(kSmallResnet, [](const Net& trained, auto samples, auto gradient) {
    return sum_gradients_plainly(trained, samples, gradient, Precision::Bfloat16);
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

TEST_F(Gpu, FindsTheCpusGradientsForBothNets) {
  for (const NetShape& shape : {kSmallResnet, NetShape{.layers = 2}}) {
    expect_float32_gradient(shape, [&](const Net& net, auto samples, auto gradient) {
      return sum_gradients(net, samples, gradient, device);
    });
  }
}

TEST_F(Gpu, OrthogonalisesALargeMatrixAsTheCpuDoes) {
  const Net net = random_net({}, {NetKind::Resnet, 96, 1}, 1);
  const std::span<const float> matrix = net.tensor("block0.first.weight");
  std::vector<float> expected(matrix.begin(), matrix.end());
  std::vector<float> got = expected;
  orthogonalise(expected, 96);
  orthogonalise(got, 96, device);
  EXPECT_THAT(got, testing::Pointwise(testing::FloatNear(1e-3F), expected));
}

}  // namespace
}  // namespace tengen
