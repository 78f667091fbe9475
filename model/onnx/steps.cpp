#include "model/onnx/steps.h"

#include <algorithm>
#include <functional>

#include "model/input/patterns.h"
#include "model/onnx/cells.h"

namespace tengen::onnx {
namespace {

Value weights(Graph& graph, const Net& net, const std::string& name) {
  return graph.numbers(net.tensor(name), net.plan.layout[name].shape, name);
}

Value linear(Graph& graph, const Net& net, const std::string& name, const Value& input) {
  const Value product =
      graph.op("MatMul", {input, graph.op("Transpose", {weights(graph, net, name + ".weight")})});
  return net.plan.layout.find(name + ".bias") == nullptr
             ? product
             : graph.add(product, weights(graph, net, name + ".bias"));
}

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

// It adds the steps in turn. Each result is [position, cell or 1, feature].
class StepGraph {
 public:
  StepGraph(Graph& graph, const Net& net, const Rules& rules, const Input& input)
      : rated(input.empty), graph_(graph), net_(net), rules_(rules), input_(input) {
    for (const Step& step : net.plan.steps) {
      Value result = operate(step);
      if (step.operation != Operation::Convolution) {
        if (step.residual != kNoStep) result = graph.add(result, results[step.residual]);
        if (step.relu)
          result = net.plan.is_resnet() ? graph.relu(result) : graph.clip(result, 0, kFeatureLimit);
      }
      results.push_back(step.is_per_site && has_sites() ? graph.mul(result, is_site_) : result);
    }
  }

  std::vector<Value> results;
  Value rated;

 private:
  bool has_sites() const { return net_.plan.reads_patterns(); }
  Value within_limit(const Value& value) {
    return graph_.clip(value, -kFeatureLimit, kFeatureLimit);
  }
  Value swap_last_axes(const Value& value) {
    return graph_.op("Transpose", {value}, {list_attribute("perm", {0, 2, 1})});
  }

  Value operate(const Step& step) {
    switch (step.operation) {
      case Operation::Planes:
        return planes();
      case Operation::Convolution:
        return convolve(step);
      case Operation::Patterns:
        return patterns(step);
      case Operation::Cells:
        return cells(step);
      case Operation::Mix:
      case Operation::Neighbours:
        return graph_.add(results[step.input],
                          mix_(results[step.input], weights(graph_, net_, step.name)));
      case Operation::Pool:
        return pool(results[step.input]);
      case Operation::Dot:
        return graph_.op("MatMul",
                         {results[step.input],
                          graph_.reshape(graph_.mul(within_limit(results[step.context]),
                                                    graph_.number(kDotScale)),
                                         {0, net_.plan.steps[step.input].width, step.width})});
      case Operation::Linear:
      case Operation::Output:
        break;
    }
    const Value result = linear(graph_, net_, step.name, results[step.input]);
    return step.context == kNoStep ? result : graph_.add(result, results[step.context]);
  }

  // Convolutions take [position, feature, y, x], and pass that on to each other directly.
  Value images_of(int step) {
    if (images_.contains(step)) return images_.at(step);
    return graph_.reshape(swap_last_axes(results[step]), {0, 0, rules_.height, rules_.width});
  }
  Value rows_of(const Value& images) {
    images_[static_cast<int>(results.size())] = images;
    return swap_last_axes(graph_.reshape(images, {0, 0, rules_.area()}));
  }

  Value planes() {
    const Value ones = graph_.add(graph_.add(input_.own, input_.opponent), input_.empty);
    std::vector all = {input_.own, input_.opponent, input_.forbidden,
                       graph_.mul(ones, input_.phase), ones};
    all.insert(all.end(), input_.extra.begin(), input_.extra.end());
    return rows_of(
        graph_.reshape(graph_.concat(all, 1), {0, std::ssize(all), rules_.height, rules_.width}));
  }

  Value cells(const Step& step) {
    const CellIndices board = read_cells(graph_, rules_, input_);
    mix_ = [&graph = graph_, board](const Value& features, const Value& by_class) {
      const Value sent = graph.gather(features, board.neighbours, 1);
      return graph.sum(graph.mul(sent, graph.gather(by_class, board.classes)), 2);
    };
    return graph_.sum(graph_.gather(weights(graph_, net_, step.name), board.rows), 2);
  }

  Value convolve(const Step& step) {
    std::vector inputs = {
        graph_.op("Conv", {images_of(step.input), weights(graph_, net_, step.name + ".weight")},
                  {list_attribute("pads", {1, 1, 1, 1})})};
    for (const char* const part : {".scale", ".shift", ".mean", ".variance"})
      inputs.push_back(weights(graph_, net_, step.name + part));
    Value result =
        graph_.op("BatchNormalization", inputs, {real_attribute("epsilon", kBatchNormEpsilon)});
    if (step.residual != kNoStep) result = graph_.add(result, images_of(step.residual));
    return rows_of(graph_.relu(result));
  }

  Value patterns(const Step& step) {
    SiteGraph board(graph_, rules_, input_);
    if (net_.shape.kind == NetKind::Pairs) board.keep_best_sites(net_.shape.sites);
    rated = board.sites();
    is_site_ = graph_.unsqueeze(rated, {2});
    const int phase_rows = has_phases(rules_) ? arm_count(rules_) * arm_count(rules_) : 0;
    const Value first_row = graph_.mul(input_.phase, graph_.number(static_cast<float>(phase_rows)));
    const Value rows =
        graph_.as_indices(graph_.add(board.arms(), graph_.unsqueeze(first_row, {2})));
    const Value units = pattern_units(graph_, net_, rules_);
    if (net_.plan.has_gates) {
      const Value gates = graph_.op("Softsign", {linear(graph_, net_, "pattern.gates", units)});
      mix_ = line_mix(graph_, board, rules_, graph_.gather(gates, rows));
    } else {
      mix_ = pair_mix(graph_, board);
    }
    const Value table = within_limit(linear(graph_, net_, "pattern.features", units));
    return graph_.add(
        graph_.sum(graph_.gather(table, rows), 2),
        graph_.mul(graph_.unsqueeze(input_.forbidden, {2}), weights(graph_, net_, step.name)));
  }

  Value pool(const Value& features) {
    const float scale = net_.plan.pool_scale(rules_);
    return graph_.concat({graph_.mul(graph_.sum(features, 1, true), graph_.number(scale)),
                          graph_.reduce("ReduceMax", features, 1, true)},
                         2);
  }

  Graph& graph_;
  const Net& net_;
  const Rules& rules_;
  const Input& input_;
  // By step.
  std::map<int, Value> images_;
  Value is_site_;
  Mix mix_;
};

}  // namespace

Output add_plan(Graph& graph, const Net& net, const Rules& rules, const Input& input) {
  const StepGraph steps(graph, net, rules, input);
  Output output{{}, steps.rated};
  for (const Head& head : net.plan.heads) output.heads.push_back(steps.results[head.step]);
  return output;
}

}  // namespace tengen::onnx
