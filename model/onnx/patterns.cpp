// As model/sites/definition.cpp and each kind's own definition.cpp have it.
#include "model/sites/patterns.h"

#include <algorithm>
#include <functional>

#include "model/lines/plan.h"
#include "model/onnx/sites.h"
#include "model/pairs/plan.h"

namespace tengen::onnx {
namespace {

using sites::Operation;
// What the other cells add to each one's features, by a layer's tensor.
using Mix = std::function<Value(const Value& features, const Value& tensor)>;

// The perceptron's second layer for each phase, arm before and arm after. It is constant, so a
// runtime works it out once.
Value pattern_units(Graph& graph, const Net& net, const Rules& rules) {
  const int arms = arm_count(rules);
  const auto inputs_of = [&](bool is_second) {
    std::vector<float> inputs(arms * kPatternInputs);
    for (int arm = 0; arm < arms; ++arm) {
      for (const int input : arm_inputs(arm, is_second)) inputs[arm * kPatternInputs + input] += 1;
    }
    return graph.numbers(inputs, {arms, kPatternInputs});
  };
  const int phases = has_phases(rules) ? 2 : 1;
  std::vector<float> phase_inputs(phases * kPatternInputs);
  phase_inputs.back() = static_cast<float>(phases - 1);
  const Value both = graph.add(graph.unsqueeze(inputs_of(false), {1}), inputs_of(true));
  const Value inputs = graph.add(both, graph.numbers(phase_inputs, {phases, 1, 1, kPatternInputs}));
  const Value forwards = graph.relu(linear(graph, net, "pattern.first", inputs));
  const Value backwards = graph.op("Transpose", {forwards}, {list_attribute("perm", {0, 2, 1, 3})});
  const Value first = graph.reshape(graph.add(forwards, backwards), {phases * arms * arms, -1});
  return graph.relu(linear(graph, net, "pattern.second", first));
}

Mix pair_mix(Graph& graph, SiteGraph& board) {
  return [&graph, classes = board.pair_classes(), partners = board.partners()](
             const Value& features, const Value& by_class) {
    const Value with_none = graph.op("Pad", {by_class, graph.list({1, 0, 0, 0})});
    const Value sent = graph.gather(padded(graph, features, 1, 3), partners, 1);
    return graph.sum(graph.mul(sent, graph.gather(with_none, classes)), 2);
  };
}

// `gates` is [position, cell, direction, channel].
Mix line_mix(Graph& graph, const SiteGraph& board, const Rules& rules, const Value& gates) {
  const int ends = rules.area() * kDirections;
  const int longest = std::max(rules.width, rules.height);
  // Each cell and direction's line, and the other way round.
  std::vector<std::int32_t> lines;
  std::vector<std::int32_t> members(line_count(rules) * longest, ends);
  for (int cell = 0; cell < rules.area(); ++cell) {
    for (const int line : lines_through(rules, {cell % rules.width, cell / rules.width})) {
      *std::find(members.begin() + line * longest, members.end(), ends) = std::ssize(lines);
      lines.push_back(line);
    }
  }
  return [&graph, gates, ends, lines = graph.indices(lines, {rules.area(), kDirections}),
          members = graph.indices(members, {line_count(rules), longest}),
          // [cell, straight or diagonal, neighbour]
          around = graph.indices(board.cells_at({1, -1}), {rules.area(), 2, 4})](
             const Value& features, const Value& neighbours) {
    const Value beside = graph.sum(graph.gather(padded(graph, features, 1, 3), around, 1), 3);
    const Value sent = graph.mul(gates, graph.unsqueeze(features, {2}));
    const Value listed = padded(graph, graph.reshape(sent, {0, ends, -1}), 1, 3);
    const Value sums = graph.sum(graph.gather(listed, members, 1), 2);
    const Value received = graph.mul(graph.sub(graph.gather(sums, lines, 1), sent), gates);
    return graph.add(graph.sum(graph.mul(beside, neighbours), 2), graph.sum(received, 2));
  };
}

}  // namespace

Output add_pattern_net(Graph& graph, const Net& net, const Rules& rules, const Input& input) {
  const bool has_pairs = net.shape.kind == NetKind::Pairs;
  const sites::Plan plan = has_pairs ? pairs::plan_of(net.shape) : lines::plan_of(net.shape);
  SiteGraph board(graph, rules, input);
  if (has_pairs) board.keep_hottest(net.shape.sites);

  const int phase_rows = has_phases(rules) ? arm_count(rules) * arm_count(rules) : 0;
  const Value first_row = graph.mul(input.phase, graph.number(static_cast<float>(phase_rows)));
  const Value rows = graph.as_indices(graph.add(board.arms(), graph.unsqueeze(first_row, {2})));
  const Value units = pattern_units(graph, net, rules);
  const auto within_range = [&](const Value& value) {
    return graph.clip(value, -sites::kPatternLimit, sites::kPatternLimit);
  };
  const auto gates = [&] {
    return graph.gather(graph.op("Softsign", {linear(graph, net, "pattern.gates", units)}), rows);
  };
  const Mix mix = has_pairs ? pair_mix(graph, board) : line_mix(graph, board, rules, gates());

  // Each is [position, cell or 1, feature].
  std::vector<Value> results;
  const auto operate = [&](const sites::Step& step) {
    if (step.operation == Operation::Patterns) {
      const Value table = within_range(linear(graph, net, "pattern.features", units));
      const Value forbidden = graph.unsqueeze(input.forbidden, {2});
      return graph.add(graph.sum(graph.gather(table, rows), 2),
                       graph.mul(forbidden, weights(graph, net, step.name)));
    }
    const Value& from = results[step.input];
    switch (step.operation) {
      case Operation::Mix:
        return graph.add(from, mix(from, weights(graph, net, step.name)));
      case Operation::Pool:
        return graph.concat({graph.mul(graph.sum(from, 1, true), graph.number(sites::kPoolScale)),
                             graph.reduce("ReduceMax", from, 1, true)},
                            2);
      case Operation::Dot:
        return graph.sum(graph.mul(from, graph.mul(within_range(results[step.context]),
                                                   graph.number(sites::kDotScale))),
                         2, true);
      default:
        break;
    }
    Value result = linear(graph, net, step.name, from);
    for (const int added : {step.residual, step.context}) {
      if (added != sites::Step::kNone) result = graph.add(result, results[added]);
    }
    return result;
  };
  const Value is_site = graph.unsqueeze(board.sites(), {2});
  for (const sites::Step& step : plan.steps) {
    Value result = operate(step);
    if (step.clips) result = graph.clip(result, 0, sites::kFeatureLimit);
    results.push_back(step.is_per_site ? graph.mul(result, is_site) : result);
  }
  return {graph.reshape(results[plan.logits], {0, rules.area()}), board.sites(),
          results[plan.value]};
}

}  // namespace tengen::onnx
