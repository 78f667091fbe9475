#include <cmath>
#include <numeric>

#include "arena/players/ladder.h"
#include "model/torch/backend.h"
#include "model/torch/linear_algebra.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

TEST(Orthogonalise, EvensOutTheSingularValuesOfWideAndTallMatrices) {
  std::vector<float> wide = {0, 30, 0, -1, 0, 0};
  std::vector<float> tall = {0, -1, 30, 0, 0, 0};
  orthogonalise(wide, 2);
  orthogonalise(tall, 3);
  EXPECT_THAT(wide, testing::Pointwise(testing::FloatNear(0.35F), {0, 1, 0, -1, 0, 0}));
  EXPECT_THAT(tall, testing::Pointwise(testing::FloatNear(0.35F), {0, -1, 1, 0, 0, 0}));
}

TEST(Gradients, ThoseOfTheVectorCodeMatchLibTorchs) {
  for (const char* const game :
       {"tictactoe", "gomoku:9x7", "renju:9", "connect6:8", "gomoku:13", "caro:9", "connect4"}) {
    const Rules rules = parse_rules(game);
    const Net net = lively_net(rules, {.kind = NetKind::Pairs,
                                       .channels = rules.width == 9 ? 32 : 16,
                                       .layers = rules.width % 3 + 1,
                                       .pattern_units = rules.width == 8 ? 32 : 64,
                                       .value_units = rules.width == 8 ? 96 : 64});
    // Without the empty board, whose points tie for the maximum with different derivatives.
    std::vector<Sample> samples = samples_of(some_leaves(rules));
    std::erase_if(samples,
                  [](const Sample& sample) { return sample.observation.opponent.empty(); });
    std::vector<float> expected(net.weights.size());
    const std::vector<double> plain = sum_gradients_plainly(net, samples, expected);
    for_each_instruction_set([&] {
      std::vector<float> got(net.weights.size());
      EXPECT_THAT(sum_gradients(net, samples, got),
                  testing::Pointwise(testing::DoubleNear(1e-3), plain));
      for (std::size_t at = 0; at < got.size(); ++at) {
        ASSERT_NEAR(got[at], expected[at], 1e-3 * (1 + std::abs(expected[at])))
            << game << " weight " << at;
      }
    });
  }
}

TEST(Gradients, ALargeBatchGivesTheSumOfItsParts) {
  const Net net = lively_net(parse_rules("mnk:5x5x4"), {.channels = 16});
  const std::vector<Sample> few = samples_of(some_leaves(net.rules));
  const std::size_t copies = 3;
  std::vector<Sample> many;
  for (std::size_t copy = 0; copy < copies; ++copy) many.insert(many.end(), few.begin(), few.end());
  std::vector<float> once(net.weights.size());
  std::vector<float> all(net.weights.size());
  const double loss = sum_gradients(net, few, once)[kPolicyHead];
  EXPECT_NEAR(sum_gradients(net, many, all)[kPolicyHead] / static_cast<double>(copies), loss, 1e-3);
  for (float& sum : all) sum /= static_cast<float>(copies);
  EXPECT_THAT(all, testing::Pointwise(testing::FloatNear(1e-3F), once));
}

TEST(PolicyGradient, OptimismFavoursPositionsThatWentBetterThanTheNetExpected) {
  const Net net = random_net({}, {.kind = NetKind::Pairs}, 1);
  // The size of a tensor's gradient, over that without optimism.
  const auto gain = [&](const char* tensor, float short_term_value) {
    const auto size_with = [&](float optimism) {
      Sample sample{observe(after("gomoku", "h8i9")), {{point("i8"), 1}}, 1};
      sample.short_term_value = short_term_value;
      sample.optimism = optimism;
      std::vector<float> gradient(net.weights.size());
      sum_gradients(net, {&sample, 1}, gradient);
      const TensorSpec& spec = net.plan.layout[tensor];
      const std::span own = std::span(gradient).subspan(spec.offset, spec.size);
      return std::sqrt(std::inner_product(own.begin(), own.end(), own.begin(), 0.0));
    };
    return size_with(0.75F) / size_with(0);
  };
  EXPECT_GT(gain("policy.weights.bias", 1), 3);
  EXPECT_NEAR(gain("policy.weights.bias", -1), 0.25, 0.01);
  EXPECT_EQ(gain("value.output.weight", 1), 1);
}

TEST(PolicyGradient, AWeightThatMovesAllLogitsAlikeGetsNone) {
  // With every hidden unit switched on, the policy's context only adds a constant.
  Net net = ladder_net({});
  const TensorSpec& bias = net.plan.layout["policy.context.bias"];
  std::fill_n(&net.weights[bias.offset], bias.size, kFeatureLimit / 2);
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

}  // namespace
}  // namespace tengen
