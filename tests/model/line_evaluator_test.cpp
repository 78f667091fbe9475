#include <set>

#include "arena/players/ladder.h"
#include "model/cpu/lines/evaluator.h"
#include "model/shipped_nets.h"
#include "model/torch/backend.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

TEST(LineEvaluator, MatchesLibTorchForEveryRuleSetAndInstructionSet) {
  int channels = 0;
  for (const Rules& rules : varied_rules()) {
    SCOPED_TRACE(to_string(rules));
    channels = channels % 48 + 16;
    const Net net = lively_net(rules, {.channels = channels,
                                       .layers = rules.width == 22 ? 0 : channels / 16,
                                       .pattern_units = channels == 32 ? 96 : 32,
                                       .policy_units = channels == 16 ? 64 : 32,
                                       .value_units = channels == 16 ? 96 : 64});
    const std::vector<Leaf> leaves = some_leaves(rules);
    const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), rules, leaves);
    const auto [least, most] = std::ranges::minmax(expected, {}, &Evaluation::value);
    EXPECT_GT(most.value - least.value, 1e-3);
    expect_close(leaves, evaluate(cpu_evaluators(net, 1, Precision::Float), rules, leaves),
                 expected, 1e-3F);
    const EvaluatorFactory fast = line_evaluators(net, 2);
    for_each_instruction_set(
        [&] { expect_close(leaves, evaluate(fast, rules, leaves), expected, 0.04F); });
  }
}

TEST(LineEvaluator, MatchesLibTorchForTrainedNetsOnAnotherBoard) {
  for (const char* const game : {"tictactoe", "gomoku:20", "standard:13", "renju", "connect6:15"}) {
    const Rules rules = parse_rules(game);
    const Net net = top_level(rules) > kAlphaBetaLevels ? ladder_net(rules) : shipped_net(rules);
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
    std::ranges::fill(weights_of(net, name), kWeightLimit);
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

TEST(LineEvaluator, ANetWithWeightsBeyondTheirLimitPlaysInFloats) {
  Net net = lively_net({}, {});
  for (float& weight : weights_of(net, "layer0.neighbours")) weight *= 40;
  const std::vector<Leaf> leaves = some_leaves({});
  expect_close(leaves, evaluate(cpu_evaluators(net), {}, leaves),
               evaluate(plain_evaluators(net), {}, leaves), 1e-3F);
}

TEST(LineEvaluator, SeesAGameFarFromTheEdgesAlikeOnAnyBoard) {
  const EvaluatorFactory evaluators = line_evaluators(ladder_net({}));
  std::set<float> values;
  for (const char* const game : {"gomoku:20", "gomoku:22"}) {
    const Position position = after(game, "j10k11j11k10i9l12i12l9");
    const Leaf leaf{observe(position), {}};
    values.insert(evaluate(evaluators, position.rules(), {&leaf, 1}).front().value);
  }
  EXPECT_EQ(values.size(), 1U);
}

TEST(LineEvaluator, GivesTheSameValueUnderEverySymmetry) {
  EXPECT_EQ(values_under_symmetries(line_evaluators(lively_net({}, {}))).size(), 1U);
}

}  // namespace
}  // namespace tengen
