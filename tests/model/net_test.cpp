#include <hwy/targets.h>

#include <cmath>
#include <thread>

#include "game/symmetry.h"
#include "model/growth.h"
#include "model/lines/evaluator.h"
#include "model/lines/plan.h"
#include "model/shipped_nets.h"
#include "model/torch/backend.h"
#include "model/vectors/instructions.h"
#include "support/parallel.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

constexpr NetShape kSmallResnet = {NetKind::Resnet, 8, 2};

std::span<float> weights_of(Net& net, std::string_view name) {
  return std::span(net.weights).subspan(net.layout[name].offset, net.layout[name].size);
}

// Unlike in a new net, no weight is zero and the outputs vary widely.
Net lively_net(const Rules& rules, const NetShape& shape) {
  Net net = random_net(rules, shape, 1);
  Random random(2);
  for (float& weight : net.weights) weight += 0.2F * static_cast<float>(random.uniform() - 0.5);
  if (shape.kind != NetKind::Lines) return net;
  // Or rounding errors would grow from layer to layer as they do in no trained net.
  for (const char* const name :
       {"pattern.gates.weight", "pattern.features.weight", "value.output.weight"}) {
    for (float& weight : weights_of(net, name)) weight /= 4;
  }
  return net;
}

std::vector<Leaf> some_leaves(const Rules& rules) {
  std::vector<Leaf> leaves;
  for_random_positions(rules, 3, [&](const Position& position) {
    if (position.move_count() % 3 != 1)
      leaves.push_back({observe(position), position.legal_moves()});
  });
  return leaves;
}

std::vector<Evaluation> evaluate(const EvaluatorFactory& evaluators, const Rules& rules,
                                 std::span<const Leaf> leaves) {
  std::vector<Evaluation> evaluations(leaves.size());
  evaluators(rules)->evaluate(leaves, evaluations);
  return evaluations;
}

void expect_close(std::span<const Leaf> leaves, std::span<const Evaluation> got,
                  std::span<const Evaluation> expected, float tolerance) {
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
    ASSERT_NEAR(got[leaf].value, expected[leaf].value, tolerance);
    ASSERT_EQ(got[leaf].rated, expected[leaf].rated);
    for (int move = 0; move < expected[leaf].rated.size(); ++move) {
      ASSERT_NEAR(got[leaf].logits[move], expected[leaf].logits[move],
                  tolerance * (1 + std::abs(expected[leaf].logits[move])));
    }
  }
}

void for_each_instruction_set(const std::function<void()>& check) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::set<std::string> names;
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(*names.insert(vector_instructions()).first);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_EQ(names.size(), targets.size());
}

std::vector<Sample> samples_of(std::span<const Leaf> leaves) {
  std::vector<Sample> samples;
  for (const Leaf& leaf : leaves) {
    if (leaf.moves.size() < 2) continue;
    samples.push_back({leaf.observation,
                       {{leaf.moves.first(), 0.3F}, {leaf.moves.nth(leaf.moves.size() / 2), 0.7F}},
                       samples.size() % 2 == 0 ? 0.7F : -1.0F});
  }
  return samples;
}

TEST(LineEvaluator, MatchesLibTorchForEveryRuleSetAndInstructionSet) {
  int channels = 0;
  for (const Rules& rules : varied_rules()) {
    SCOPED_TRACE(to_string(rules));
    channels = channels % 48 + 16;
    const Net net = lively_net(rules, {.channels = channels,
                                       .layers = rules.width == 22 ? 0 : channels / 16,
                                       .pattern_units = 96 - channels,
                                       .policy_units = channels == 16 ? 64 : 32,
                                       .value_units = channels == 16 ? 96 : 64});
    const std::vector<Leaf> leaves = some_leaves(rules);
    const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), rules, leaves);
    const auto [least, most] = std::ranges::minmax(expected, {}, &Evaluation::value);
    EXPECT_GT(most.value - least.value, 1e-3);
    const EvaluatorFactory fast = line_evaluators(net, 2);
    for_each_instruction_set(
        [&] { expect_close(leaves, evaluate(fast, rules, leaves), expected, 0.04F); });
  }
}

TEST(LineEvaluator, MatchesLibTorchForTheShippedNetsOnAnotherBoard) {
  for (const char* const game : {"tictactoe", "gomoku:20", "standard:13", "renju", "connect6:15"}) {
    const Rules rules = parse_rules(game);
    const Net net = shipped_net(rules);
    const std::vector<Leaf> leaves = some_leaves(rules);
    expect_close(leaves, evaluate(line_evaluators(net), rules, leaves),
                 evaluate(plain_evaluators(net), rules, leaves), 0.08F);
  }
}

TEST(LineEvaluator, FeaturesAtTheirLimitOnTheLargestBoardDoNotOverflow) {
  const Rules rules = parse_rules("gomoku:22");
  Net net = lively_net(rules, {});
  std::ranges::fill(weights_of(net, "pattern.features.bias"), 1000.0F);
  for (const char* const name : {"value.first.weight", "policy.context.weight"}) {
    for (float& weight : weights_of(net, name)) weight /= 20;
  }
  const Position empty(rules);
  const std::vector<Leaf> leaves = {{observe(empty), empty.legal_moves()}};
  expect_close(leaves, evaluate(line_evaluators(net), rules, leaves),
               evaluate(plain_evaluators(net), rules, leaves), 0.1F);
}

TEST(LineEvaluator, TheWidestHeadWithItsWeightsAtTheirLimitDoesNotOverflow) {
  Net net = lively_net({}, {.policy_units = kMaxUnits});
  for (const char* const name :
       {"policy.hidden.bias", "policy.context.bias", "policy.output.weight"})
    std::ranges::fill(weights_of(net, name), lines::kWeightLimit);
  const std::vector<Leaf> leaves = some_leaves({});
  expect_close(leaves, evaluate(line_evaluators(net), {}, leaves),
               evaluate(plain_evaluators(net), {}, leaves), 0.04F);
}

TEST(LineEvaluator, TheLargestSumsAlongLinesDoNotSaturate) {
  const Rules rules = parse_rules("gomoku:22");
  const Position empty(rules);
  const std::vector<Leaf> leaves = {{observe(empty), empty.legal_moves()}};
  // Sums that fit the usual bits, that do not, and the largest, with either sign.
  for (const float gate : {0.1F, 0.25F, -0.3F, 1.0F, 1000.0F, -1000.0F}) {
    Net net = lively_net(rules, {});
    std::ranges::fill(weights_of(net, "pattern.features.bias"), 1000.0F);
    std::ranges::fill(weights_of(net, "pattern.gates.weight"), 0.0F);
    std::ranges::fill(weights_of(net, "pattern.gates.bias"), gate);
    // So that a feature shows the size of its mixture, and is not clipped.
    std::ranges::fill(weights_of(net, "layer0.weight"), -1.0F / 4096);
    for (const char* const name : {"value.first.weight", "policy.context.weight"}) {
      for (float& weight : weights_of(net, name)) weight /= 20;
    }
    const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), rules, leaves);
    const EvaluatorFactory fast = line_evaluators(net);
    for_each_instruction_set(
        [&] { expect_close(leaves, evaluate(fast, rules, leaves), expected, 0.04F); });
  }
}

TEST(LineEvaluator, SeesAGameFarFromTheEdgesAlikeOnAnyBoard) {
  const EvaluatorFactory evaluators = line_evaluators(shipped_net({}));
  std::set<float> values;
  for (const char* const game : {"gomoku:20", "gomoku:22"}) {
    const Position position = after(game, "j10k11j11k10i9l12i12l9");
    const Leaf leaf{observe(position), {}};
    values.insert(evaluate(evaluators, position.rules(), {&leaf, 1}).front().value);
  }
  EXPECT_EQ(values.size(), 1U);
}

TEST(LineEvaluator, GivesTheSameValueUnderEverySymmetry) {
  const Position position = after("gomoku", "h8i9j10c3i8");
  const EvaluatorFactory evaluators = line_evaluators(lively_net({}, {}));
  std::set<float> values;
  for (int number = 0; number < 8; ++number) {
    const Leaf leaf{observe(Symmetry({}, number)(position)), {}};
    values.insert(evaluate(evaluators, {}, {&leaf, 1}).front().value);
  }
  EXPECT_EQ(values.size(), 1U);
}

TEST(Growth, ChangesNoOutputAndLetsWhatIsNewLearn) {
  const Rules rules = parse_rules("renju:9");
  const std::vector<Leaf> leaves = some_leaves(rules);
  for (const auto& [parent, shape] :
       {std::pair(shipped_net(rules), NetShape{NetKind::Lines, 64, 1, 5, 96, 64, 128}),
        std::pair(lively_net(rules, kSmallResnet), NetShape{NetKind::Resnet, 11, 3})}) {
    ASSERT_TRUE(can_grow(parent.shape, shape));
    EXPECT_FALSE(can_grow(shape, parent.shape));
    const Net child = grown(parent, shape, 5);
    expect_close(leaves, evaluate(plain_evaluators(child), rules, leaves),
                 evaluate(plain_evaluators(parent), rules, leaves), 1e-4F);
    expect_close(leaves, evaluate(fastest_evaluators(child, 1), rules, leaves),
                 evaluate(fastest_evaluators(parent, 1), rules, leaves), 0.01F);

    std::vector<float> gradient(child.weights.size());
    sum_gradients(child, samples_of(leaves), gradient);
    for (const TensorSpec& spec : child.layout.tensors) {
      const bool is_muted = spec.mutes_layer && parent.layout.find(spec.name) == nullptr;
      if (!is_muted && spec.name != "value.first.weight") continue;
      int moved_zeros = 0;
      for (std::size_t at = spec.offset; at < spec.offset + spec.size; ++at)
        moved_zeros += child.weights[at] == 0 && gradient[at] != 0 ? 1 : 0;
      EXPECT_GT(moved_zeros, 0) << spec.name;
    }
  }
}

TEST(Orthogonalise, EvensOutTheSingularValuesOfWideAndTallMatrices) {
  std::vector<float> wide = {0, 30, 0, -1, 0, 0};
  std::vector<float> tall = {0, -1, 30, 0, 0, 0};
  orthogonalise(wide, 2);
  orthogonalise(tall, 3);
  EXPECT_THAT(wide, testing::Pointwise(testing::FloatNear(0.35F), {0, 1, 0, -1, 0, 0}));
  EXPECT_THAT(tall, testing::Pointwise(testing::FloatNear(0.35F), {0, -1, 1, 0, 0, 0}));
}

TEST(Gradients, TheFusedOperationMatchesLibTorchsOwn) {
  for (const char* const game : {"tictactoe", "gomoku:9x7", "renju:9", "connect6:8", "gomoku:13"}) {
    const Rules rules = parse_rules(game);
    const Net net = lively_net(rules, {.channels = rules.width == 9 ? 32 : 16,
                                       .layers = rules.width % 3 + 1,
                                       .policy_units = rules.width == 8 ? 64 : 32,
                                       .value_units = rules.width == 8 ? 96 : 64});
    // Without the empty board, whose points tie for the maximum with different derivatives.
    std::vector<Sample> samples = samples_of(some_leaves(rules));
    std::erase_if(samples,
                  [](const Sample& sample) { return sample.observation.opponent.empty(); });
    std::vector<float> expected(net.weights.size());
    const Losses plain = sum_gradients_plainly(net, samples, expected);
    for_each_instruction_set([&] {
      std::vector<float> got(net.weights.size());
      const Losses fused = sum_gradients(net, samples, got);
      EXPECT_NEAR(fused.policy, plain.policy, 1e-3);
      EXPECT_NEAR(fused.value, plain.value, 1e-3);
      for (std::size_t at = 0; at < got.size(); ++at) {
        ASSERT_NEAR(got[at], expected[at], 1e-3 * (1 + std::abs(expected[at])))
            << game << " weight " << at;
      }
    });
  }
}

TEST(Gradients, AWeightThatMovesAllLogitsAlikeGetsNone) {
  // With every hidden unit switched on, the policy's context only adds a constant.
  Net net = shipped_net({});
  const TensorSpec& bias = net.layout["policy.context.bias"];
  std::fill_n(&net.weights[bias.offset], bias.size, lines::kFeatureLimit / 2);
  for (const char* const name : {"policy.context.weight", "policy.hidden.weight"}) {
    for (float& weight : weights_of(net, name)) weight /= 50;
  }
  const std::vector<Sample> samples = samples_of(some_leaves({}));
  std::vector<float> gradient(net.weights.size());
  sum_gradients(net, samples, gradient);
  for (const float sum : std::span(gradient).subspan(bias.offset, bias.size)) {
    EXPECT_NEAR(sum / static_cast<float>(samples.size()), 0, 3e-7);
  }
}

TEST(Resnet, AResultDoesNotDependOnTheRestOfItsBatch) {
  const Rules rules = parse_rules("renju:9");
  const EvaluatorFactory evaluators =
      folded_evaluators(lively_net(rules, kSmallResnet), Precision::Float32);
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
  const Losses trained = sum_gradients(net, samples, gradient);
  for (std::size_t at = net.layout.trained_size; at < gradient.size(); ++at)
    net.weights[at] -= gradient[at] / static_cast<float>(samples.size());
  const std::vector<Evaluation> evaluations = evaluate(fastest_evaluators(net, 1), rules, leaves);
  double loss = 0;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const double target = (samples[index].value + 1) / 2;
    const double chance = (evaluations[index].value + 1) / 2;
    loss -= target * std::log(chance) + (1 - target) * std::log(1 - chance);
  }
  EXPECT_NEAR(loss, trained.value, 0.005 * trained.value);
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
      folded_evaluators(lively_net({}, kSmallResnet), Precision::Float32);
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
    expect_close(leaves, evaluate(folded_evaluators(net, Precision::Float32), rules, leaves),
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
