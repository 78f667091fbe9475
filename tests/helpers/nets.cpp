#include "tests/helpers/nets.h"

#include <cmath>
#include <set>

#include "game/symmetry.h"
#include "model/plan/planner.h"

namespace tengen {
namespace {

void length_target(const Sample& sample, std::span<const Point> /*sites*/,
                   std::span<float> targets) {
  targets[0] = sample.continuation.size() < 6 ? 1 : -1;
}

void next_move_target(const Sample& sample, std::span<const Point> sites,
                      std::span<float> targets) {
  std::ranges::transform(sites, targets.begin(), [&](Point site) {
    return !sample.continuation.empty() && site == sample.continuation.front() ? 1.0F : 0.0F;
  });
}

Plan unusual_plan(const NetShape& shape) {
  Planner net(shape);
  const bool is_resnet = shape.kind == NetKind::Resnet;
  const int first = is_resnet ? net.convolution("stem", Planner::kInput, 16) : Planner::kInput;
  const auto spread = [&](const std::string& name) {
    return is_resnet ? net.convolution(name, first, 16, first) : net.mix(name, first);
  };
  const int wide = net.linear("wide", spread("one"), 32, {.gain = 0.3F, .relu = true});
  const int context = net.linear("context", net.pool(wide), 32, {.gain = 0.1F});
  const int joined = net.linear("joined", spread("other"), 32,
                                {.gain = 0.3F, .residual = wide, .context = context, .relu = true});
  const int square =
      net.linear("square", joined, 32, {.gain = 0.3F, .residual = joined, .relu = true});
  const int reply = net.dot("reply", wide, context);
  const int units = net.linear("units", net.pool(square), 48, {.gain = 0.3F, .relu = true});
  const int length = net.output("length", net.linear("aside", units, 16, {.relu = true}), 0.1F);
  return net.finish({policy_head(net.output("logits", square, 0.5F)),
                     value_head(net.output("outcome", units, 0.1F)),
                     {"length", length, length_target, tanh_loss, 0.5F},
                     {"reply", reply, next_move_target, softmax_loss, 0.25F}});
}

}  // namespace

Net unusual_net(const NetShape& shape) {
  return random_net(parse_rules("renju:9"), shape, unusual_plan(shape), 1);
}

std::span<float> weights_of(Net& net, std::string_view name) {
  return std::span(net.weights).subspan(net.plan.layout[name].offset, net.plan.layout[name].size);
}

Net lively_net(const Rules& rules, const NetShape& shape) {
  Net net = random_net(rules, shape, 1);
  Random random(2);
  for (float& weight : net.weights) weight += 0.2F * static_cast<float>(random.uniform() - 0.5);
  if (shape.kind == NetKind::Resnet) return net;
  // Or rounding errors would grow from layer to layer as they do in no trained net.
  for (const char* const name : {"pattern.gates.weight", "pattern.features.weight",
                                 "value.output.weight", "policy.weights.weight"}) {
    if (net.plan.layout.find(name) == nullptr) continue;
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

std::set<float> values_under_symmetries(const EvaluatorFactory& evaluators) {
  const Position position = after("gomoku", "h8i9j10c3i8");
  std::set<float> values;
  for (int number = 0; number < 8; ++number) {
    const Leaf leaf{observe(Symmetry({}, number)(position)), {}};
    values.insert(evaluate(evaluators, {}, {&leaf, 1}).front().value);
  }
  return values;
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

}  // namespace tengen
