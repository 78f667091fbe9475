// What a GPU runs. Each test runs on the CPU, where the kernels are emulated, and on the GPU that
// TENGEN_TEST_GPU names, or else on the first if there is one.
#include <cmath>
#include <deque>

#include "model/torch/backend.h"
#include "selfplay/workers.h"
#include "support/parallel.h"
#include "tests/helpers/nets.h"
#include "trainer/learning/steps.h"

namespace tengen {
namespace {

// What rounding may change: a value, or a logit as a share of one more than its size; and a
// gradient, as a share of its length. A resnet runs in bfloat16.
float output_tolerance(const Net& net) { return net.plan.reads_patterns() ? 1e-3F : 0.05F; }
double gradient_tolerance(const Net& net) { return net.plan.reads_patterns() ? 1e-3 : 0.1; }

constexpr NetShape kSmallPairs = {.kind = NetKind::Pairs, .layers = 2};
constexpr std::array kEveryKind = {kSmallResnet, NetShape{.layers = 2}, kSmallPairs};

double relative_error(std::span<const float> got, std::span<const float> expected) {
  double error = 0;
  double length = 0;
  for (std::size_t at = 0; at < got.size(); ++at) {
    error = std::hypot(error, got[at] - expected[at]);
    length = std::hypot(length, expected[at]);
  }
  return error / length;
}

// The empty board is left out, since its points tie for the maximum with different derivatives.
std::vector<Sample> some_samples(const Rules& rules) {
  std::vector<Sample> samples = samples_of(some_leaves(rules));
  std::erase_if(samples, [](const Sample& sample) { return sample.observation.opponent.empty(); });
  for (Sample& sample : samples) sample.continuation = {sample.policy.back().first};
  return samples;
}

class Gpu : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (std::string_view(GetParam()) == "cpu") return;
    const char* const named = std::getenv("TENGEN_TEST_GPU");  // NOLINT(concurrency-mt-unsafe)
    const std::string error = error_of([&] { device = open_device(named ? named : "cuda"); });
    if (device.gpu) return;
    ASSERT_EQ(named, nullptr) << error;
    GTEST_SKIP() << error;
  }

  void expect_plain_outputs(const Net& net) const {
    const std::vector<Leaf> leaves = some_leaves(net.rules);
    expect_close(leaves, evaluate(gpu_evaluators(net, device), net.rules, leaves),
                 evaluate(plain_evaluators(net), net.rules, leaves), output_tolerance(net));
  }

  static void expect_plain_gradient(const Net& net, const GradientSum& sum,
                                    std::span<const Sample> samples) {
    std::vector<float> expected(net.weights.size());
    std::vector<float> got(net.weights.size());
    const std::vector<double> losses = sum_gradients_plainly(net, samples, expected);
    const std::vector<double> found = sum(net, samples, got);
    ASSERT_EQ(found.size(), losses.size());
    EXPECT_NEAR(found[kPolicyHead], losses[kPolicyHead], 0.01 * losses[kPolicyHead]);
    EXPECT_LT(relative_error(got, expected), gradient_tolerance(net));
    if (!net.plan.reads_patterns()) return;
    EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(0.01), losses));
    // A small tensor's error would not show in the whole.
    for (const TensorSpec& spec : net.plan.layout.tensors) {
      for (std::size_t at = spec.offset; at < spec.offset + spec.size; ++at)
        ASSERT_NEAR(got[at], expected[at], 0.01 * (1 + std::abs(expected[at]))) << spec.name;
    }
  }

  void expect_plain_results(const Net& net) {
    SCOPED_TRACE(to_string(net.rules) + " " + to_string(net.shape));
    expect_plain_outputs(net);
    expect_plain_gradient(net, gpu_gradients(net, device, pool), some_samples(net.rules));
  }

  Device device;
  ThreadPool pool{3};
};

INSTANTIATE_TEST_SUITE_P(On, Gpu, testing::Values("cpu", "cuda"),
                         [](const auto& test) { return test.param; });

TEST_P(Gpu, GivesThePlainOutputsAndGradientsOfEveryKindOfNet) {
  for (const NetShape& shape : kEveryKind)
    expect_plain_results(lively_net(parse_rules("renju:9"), shape));
}

TEST_P(Gpu, KernelsRunAnyPlanOfPairsOnAnyBoard) {
  expect_plain_results(unusual_net({.kind = NetKind::Pairs, .channels = 16}));
  for (int layers = 0; const char* const game : {"tictactoe", "connect6:8", "caro:9", "connect4"}) {
    expect_plain_results(
        lively_net(parse_rules(game),
                   {.kind = NetKind::Pairs, .channels = 48, .layers = layers++, .sites = 21}));
  }
}

TEST_P(Gpu, KernelsRunTheWidestNetOnTheLargestBoard) {
  const Rules rules = parse_rules("gomoku:22");
  const Net net = lively_net(rules, {.kind = NetKind::Pairs,
                                     .channels = kMaxChannels,
                                     .value_units = kMaxUnits,
                                     .sites = kMaxPoints});
  std::vector<Leaf> leaves;
  for (const char* const moves : {"", "c3h3m3r3c8h8m8r8c13h13m13r13c18h18m18r18"}) {
    const Position position = after("gomoku:22", moves);
    leaves.push_back({observe(position), position.legal_moves()});
  }
  expect_close(leaves, evaluate(gpu_evaluators(net, device), rules, leaves),
               evaluate(plain_evaluators(net), rules, leaves), output_tolerance(net));
  expect_plain_gradient(net, gpu_gradients(net, device, pool), samples_of({&leaves.back(), 1}));
}

TEST_P(Gpu, EvaluatesOnManyThreadsAndInBatchesOfAnySize) {
  for (const NetShape& shape : {kSmallResnet, kSmallPairs}) {
    const Net net = lively_net(parse_rules("renju:9"), shape);
    const std::vector<Leaf> leaves = some_leaves(net.rules);
    const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), net.rules, leaves);
    std::vector factories = {gpu_evaluators(net, device)};
    if (plays_on_gpu(shape, device)) factories.push_back(player_evaluators(net, 1, device));
    for (const EvaluatorFactory& evaluators : factories) {
      for_each_index(4, 4, [&](std::size_t thread) {
        const std::unique_ptr<Evaluator> evaluator = evaluators(net.rules);
        std::vector<Evaluation> got(leaves.size());
        for (std::size_t count = 1 + thread; count <= leaves.size(); count += 1 + count / 2) {
          const std::span<const Leaf> part = std::span(leaves).last(count);
          evaluator->evaluate(part, std::span(got).first(count));
          expect_close(part, got, std::span(expected).last(count), output_tolerance(net));
        }
      });
    }
  }
}

TEST_P(Gpu, NetsThatComeAndGoEachKeepTheirOwnWeights) {
  const Rules rules = parse_rules("renju:9");
  const std::vector<Leaf> leaves = some_leaves(rules);
  for (const NetShape& shape : {kSmallResnet, kSmallPairs}) {
    std::deque<std::pair<EvaluatorFactory, std::vector<Evaluation>>> alive;
    for (int number = 0; number < 6; ++number) {
      Net net = lively_net(rules, shape);
      weights_of(net, "value.output.bias")[0] = static_cast<float>(number % 3 - 1);
      net.weights[number] += 1;
      alive.emplace_back(gpu_evaluators(net, device),
                         evaluate(plain_evaluators(net), rules, leaves));
      if (alive.size() > 2) alive.pop_front();
      for (const auto& [evaluators, expected] : alive)
        expect_close(leaves, evaluate(evaluators, rules, leaves), expected, output_tolerance(net));
    }
  }
}

TEST_P(Gpu, EachSumOfGradientsHasOnlyItsOwnNetAndSamples) {
  Net net = lively_net(parse_rules("mnk:5x5x4"), kSmallPairs);
  ThreadPool alone(1);
  const GradientSum sum = gpu_gradients(net, device, alone);
  const std::vector<Sample> few = some_samples(net.rules);
  std::vector<Sample> many;
  while (many.size() < 300) many.insert(many.end(), few.begin(), few.end());
  expect_plain_gradient(net, sum, many);
  for (float& weight : net.weights) weight *= 0.9F;
  expect_plain_gradient(net, sum, few);
  // Some threads get no sample.
  expect_plain_gradient(net, gpu_gradients(net, device, pool), std::span(few).first(1));
}

TEST_P(Gpu, LearnsAsTheCpuDoesWhileItPlays) {
  for (const NetShape& shape : {kSmallResnet, kSmallPairs}) {
    const Net net = lively_net(parse_rules("renju:9"), shape);
    ReplayBuffer window(net.rules, {});
    window.add(1, play_games(net.rules, {.games = 8, .simulations = 2, .openings = {}},
                             plain_evaluators(net), 1, 1, {})
                      .games);
    Optimizer expected(net);
    Optimizer got(net);
    for (int call = 0; call < 2; ++call) {
      const std::jthread playing([&] { expect_plain_outputs(net); });
      const Losses losses = learn(expected, window, {.batch = 64}, 3, 1, {}, {});
      const Losses found =
          learn(got, window, {.batch = 64}, 3, 1, {device.gpu ? 2 : 1, device}, {});
      EXPECT_NEAR(found[kPolicyHead].loss, losses[kPolicyHead].loss,
                  0.01 * losses[kPolicyHead].loss);
      EXPECT_NEAR(found[kValueHead].loss, losses[kValueHead].loss, 0.03 * losses[kValueHead].loss);
    }
    EXPECT_LT(relative_error(got.first_moment, expected.first_moment), 0.3);
  }
}

}  // namespace
}  // namespace tengen
