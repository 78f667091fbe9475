// The GPU, and on the CPU the bfloat16 and the kernel that it computes with.
#include <cmath>
#include <deque>

#include "model/pairs/fused/fused.h"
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

using SumGradients = std::function<Losses(const Net&, std::span<const Sample>, std::span<float>)>;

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
  const Losses losses = sum_gradients_plainly(net, samples, expected);
  EXPECT_NEAR(sum(net, samples, got).policy, losses.policy, 0.01 * losses.policy);
  EXPECT_LT(distance(got, expected) / distance(std::vector<float>(got.size()), expected),
            kBfloat16GradientTolerance);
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

// `tolerance` is a share of the distance that the steps go.
void expect_steps_of_the_cores(const Device& device, double tolerance) {
  const Rules rules = parse_rules("renju:9");
  const Net net = lively_net(rules, kSmallResnet);
  ReplayWindow window(rules, {});
  window.add(1, play_games(rules, {.games = 8, .simulations = 2, .openings = {}},
                           plain_evaluators(net), 1, 1, {})
                    .games);
  const LearnerSettings settings{.batch = 64, .weight_decay = 0.5F, .average_span = 0.5F};
  Optimizer expected(net);
  Optimizer got(net);
  for (int call = 0; call < 2; ++call) {
    const Losses losses = learn(expected, window, settings, 3, 1, {}, {});
    const Losses found = learn_on_device(got, window, settings, 3, 1, {2, device}, {});
    EXPECT_NEAR(found.policy, losses.policy, 0.01 * losses.policy);
    EXPECT_NEAR(found.value, losses.value, 0.03 * losses.value);
  }
  EXPECT_EQ(got.samples, expected.samples);
  // Batch-norm leaves some of the stem's weights no gradient but rounding errors, which Adam
  // follows.
  const std::size_t stem = net.layout["stem.weight"].size;
  const std::size_t trained = net.layout.trained_size;
  // Apart, since the statistics move much further than the rest.
  for (const auto& [first, count] :
       {std::pair{stem, trained - stem}, {trained, net.layout.size - trained}}) {
    const auto part = [&](const Net& of) { return std::span(of.weights).subspan(first, count); };
    for (const auto member : {&Optimizer::current, &Optimizer::average}) {
      EXPECT_LT(distance(part(got.*member), part(expected.*member)),
                tolerance * distance(part(net), part(expected.*member)));
    }
  }
  const std::vector<float> none(trained);
  for (const auto member : {&Optimizer::first_moment, &Optimizer::second_moment})
    EXPECT_LT(distance(got.*member, expected.*member),
              tolerance * distance(none, expected.*member));
}

TEST(ResidentNet, TakesTheOptimizersSteps) { expect_steps_of_the_cores({}, 0.01); }

void expect_kernel_like_the_cores(const Device& device) {
  int channels = 0;
  for (const Rules& rules : varied_rules()) {
    SCOPED_TRACE(to_string(rules));
    channels = channels % 96 + 16;
    const Net net = lively_net(rules, {.kind = NetKind::Pairs,
                                       .channels = channels,
                                       .layers = channels / 16 % 4,
                                       .value_units = channels == 16 ? 96 : 64,
                                       .sites = 9 + channels});
    const std::vector<Leaf> leaves = some_leaves(rules);
    expect_close(leaves, evaluate(pairs::fused::evaluators(net, device), rules, leaves),
                 evaluate(plain_evaluators(net), rules, leaves), 1e-3F);

    // Without the empty board, whose points tie for the maximum with different derivatives.
    std::vector<Sample> samples = samples_of(leaves);
    std::erase_if(samples, [](const Sample& one) { return one.observation.opponent.empty(); });
    std::vector<float> expected(net.weights.size());
    const Losses losses = sum_gradients(net, samples, expected);
    const std::unique_ptr<SharedGradient> sum = shared_gradient(net, device, 3);
    const std::span<const Sample> all(samples);
    const std::array shards = {all.first(1), all.subspan(1), all.first(0)};
    // Nothing of one sum may be left in the next.
    for (int round = 0; round < 2; ++round) {
      sum->begin(net.weights);
      for_each_index(3, device.gpu ? 3 : 1, [&](int worker) { sum->add(shards[worker], worker); });
      std::vector<float> got(net.weights.size());
      const Losses found = sum->finish(got);
      EXPECT_NEAR(found.policy, losses.policy, 1e-4 * losses.policy);
      EXPECT_NEAR(found.value, losses.value, 1e-4 * losses.value);
      for (const TensorSpec& spec : net.layout.tensors) {
        const auto part = [&](std::span<const float> of) {
          return of.subspan(spec.offset, spec.size);
        };
        EXPECT_LE(distance(part(got), part(expected)),
                  1e-4 + 0.01 * distance(std::vector<float>(spec.size), part(expected)))
            << spec.name;
      }
    }
  }
}

TEST(PairKernel, PlaysAndLearnsAsTheCoresDo) { expect_kernel_like_the_cores({}); }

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

TEST_F(Gpu, NetsThatComeAndGoEachKeepTheirOwnWeights) {
  const Rules rules = parse_rules("renju:9");
  const std::vector<Leaf> leaves = some_leaves(rules);
  std::deque<std::pair<EvaluatorFactory, std::vector<Evaluation>>> alive;
  for (int number = 0; number < 8; ++number) {
    Net net = lively_net(rules, kSmallResnet);
    net.weights[net.layout["value.output.bias"].offset] = static_cast<float>(number % 3 - 1);
    net.weights[net.layout["stem.shift"].offset + number] += 1;
    alive.emplace_back(player_evaluators(net, 1, device),
                       evaluate(plain_evaluators(net), rules, leaves));
    if (alive.size() > 2) alive.pop_front();
    for (const auto& [evaluators, expected] : alive)
      expect_close(leaves, evaluate(evaluators, rules, leaves), expected, kBfloat16Tolerance);
  }
}

TEST_F(Gpu, RunsThePairKernelAsTheCoresWould) { expect_kernel_like_the_cores(device); }

TEST_F(Gpu, LearnsAsTheCoresDo) { expect_steps_of_the_cores(device, 0.3); }

}  // namespace
}  // namespace tengen
