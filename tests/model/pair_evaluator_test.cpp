#include "model/torch/backend.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

void expect_like_libtorch(const Net& net, std::span<const Leaf> leaves, float tolerance) {
  const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), net.rules, leaves);
  expect_close(leaves, evaluate(gpu_evaluators(net, {}, FloatType::Float32), net.rules, leaves),
               expected, 1e-3F);
  for (const Precision precision : {Precision::Quantised, Precision::Float}) {
    const EvaluatorFactory fast = cpu_evaluators(net, 2, precision);
    const std::vector<Evaluation> first = evaluate(fast, net.rules, leaves);
    expect_close(leaves, first, expected, precision == Precision::Float ? 1e-3F : tolerance);
    for_each_instruction_set(
        [&] { expect_close(leaves, evaluate(fast, net.rules, leaves), first, 0); });
  }
}

TEST(PairEvaluator, MatchesLibTorchForEveryRuleSetAndInstructionSet) {
  int channels = 0;
  for (const Rules& rules : varied_rules()) {
    SCOPED_TRACE(to_string(rules));
    channels = channels % 64 + 16;
    const Net net = lively_net(rules, {.kind = NetKind::Pairs,
                                       .channels = channels,
                                       .layers = channels / 16 % 4,
                                       .value_units = channels == 16 ? 96 : 64,
                                       .sites = 16 + channels});
    const std::vector<Leaf> leaves = some_leaves(rules);
    const auto [least, most] =
        std::ranges::minmax(evaluate(plain_evaluators(net), rules, leaves), {}, &Evaluation::value);
    EXPECT_GT(most.value - least.value, 1e-3);
    expect_like_libtorch(net, leaves, 0.01F);
  }
}

TEST(PairEvaluator, TheLargestMixturesAndTheWidestPolicyDoNotOverflow) {
  const Rules rules = parse_rules("gomoku:22");
  const Position empty(rules);
  const std::vector<Leaf> leaves = {{observe(empty), empty.legal_moves()}};
  for (const float sign : {1.0F, -1.0F}) {
    Net net =
        lively_net(rules, {.kind = NetKind::Pairs, .channels = kMaxChannels, .sites = kMaxPoints});
    std::ranges::fill(weights_of(net, "pattern.features.bias"), 1000.0F);
    std::ranges::fill(weights_of(net, "layer0.pairs"),
                      sign * net.plan.layout["layer0.pairs"].limit);
    // So that a feature shows the size of its mixture, and is not clipped.
    std::ranges::fill(weights_of(net, "layer0.weight"), 0.0F);
    for (std::size_t channel = 0; channel < kMaxChannels; ++channel)
      weights_of(net, "layer0.weight")[channel * (kMaxChannels + 1)] = -sign / 256;
    std::ranges::fill(weights_of(net, "value.first.weight"), 0.0F);
    std::ranges::fill(weights_of(net, "value.first.bias"), 1.0F);
    std::ranges::fill(weights_of(net, "policy.weights.weight"), sign);
    expect_like_libtorch(net, leaves, 0.002F);
  }
}

TEST(PairEvaluator, MixturesAndWeightsOfAnySizeGiveTheFloatResult) {
  const Rules rules = parse_rules("gomoku:9");
  const std::vector<Leaf> leaves = some_leaves(rules);
  // The mixtures fit, need a bit fewer, or need floats; and then the weights are too large.
  for (const float weight : {0.02F, 0.1F, -0.4F, 1.0F, 3.0F}) {
    SCOPED_TRACE(weight);
    Net net = lively_net(rules, {.kind = NetKind::Pairs, .layers = 2});
    std::ranges::fill(weights_of(net, "pattern.features.bias"), 1.8F);
    std::ranges::fill(weights_of(net, "layer0.pairs"), weight);
    for (const char* const name : {"layer0.weight", "layer1.weight", "value.first.weight"}) {
      for (float& entry : weights_of(net, name)) entry /= 20;
    }
    expect_like_libtorch(net, leaves, 0.002F);
  }
}

TEST(PairEvaluator, OverflowsThatCancelInTheChecksumAreNoticed) {
  // Each pair takes exactly a quarter of the range from one channel's mixtures.
  Net net = lively_net(parse_rules("gomoku:9"), {.kind = NetKind::Pairs});
  for (const char* const name :
       {"pattern.features.weight", "pattern.features.bias", "layer0.pairs", "layer0.weight"})
    std::ranges::fill(weights_of(net, name), 0.0F);
  weights_of(net, "pattern.features.bias")[0] = 1;
  for (std::size_t row = 0; row < kPairClasses; ++row)
    weights_of(net, "layer0.pairs")[row * 32] = -1;
  weights_of(net, "layer0.weight")[32] = -1.0F / 16;
  expect_like_libtorch(net, some_leaves(net.rules), 0.002F);
}

TEST(PairEvaluator, GivesTheSameValueUnderEverySymmetry) {
  EXPECT_EQ(
      values_under_symmetries(cpu_evaluators(lively_net({}, {.kind = NetKind::Pairs, .layers = 3})))
          .size(),
      1U);
}

}  // namespace
}  // namespace tengen
