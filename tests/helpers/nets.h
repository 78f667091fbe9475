// Nets and positions for comparing one form of a net with another.
#pragma once

#include <set>

#include "model/net.h"
#include "model/plan/sample.h"
#include "tests/helpers/helpers.h"

namespace tengen {

inline constexpr NetShape kSmallResnet = {NetKind::Resnet, 8, 2};

std::span<float> weights_of(Net& net, std::string_view name);
// Unlike in a new net, no weight is zero and the outputs vary widely.
Net lively_net(const Rules& rules, const NetShape& shape);
// Its layers change width, it mixes the same features twice, and it has four heads.
Net unusual_net(const NetShape& shape);

std::vector<Leaf> some_leaves(const Rules& rules);
std::vector<Sample> samples_of(std::span<const Leaf> leaves);

std::vector<Evaluation> evaluate(const EvaluatorFactory& evaluators, const Rules& rules,
                                 std::span<const Leaf> leaves);
// Those of one Gomoku position.
std::set<float> values_under_symmetries(const EvaluatorFactory& evaluators);
void expect_close(std::span<const Leaf> leaves, std::span<const Evaluation> got,
                  std::span<const Evaluation> expected, float tolerance);
void for_each_instruction_set(const std::function<void()>& check);

}  // namespace tengen
