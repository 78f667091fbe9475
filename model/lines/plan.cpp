#include "model/lines/plan.h"

#include <algorithm>

#include "model/lines/patterns.h"
#include "model/vectors/aligned.h"
#include "support/error.h"

namespace tengen::lines {
namespace {

void check_multiple(std::string_view name, int size, int multiple) {
  if (size % multiple == 0) return;
  throw InputError("net.{} is {}, but a lines net needs a multiple of {}", name, size, multiple);
}

// The order of the tensors is that of a run's stored state, and so must stay.
class Planner {
 public:
  LayoutBuilder tensors;

  // Returns the step's number.
  int take(Step step) {
    steps_.push_back(std::move(step));
    return static_cast<int>(steps_.size()) - 1;
  }
  int take_clipped(Step step, int added = Step::kNone) {
    step.added = added;
    step.clips = true;
    return take(std::move(step));
  }

  // The rest add a step's tensors, and return the step.
  Step patterns(const std::string& name, int channels) {
    tensors.add(name, {channels}, 0, 0);
    return {Operation::Patterns, name, channels, true};
  }
  Step mix(const std::string& name, int input) {
    const int channels = steps_[input].width;
    tensors.add(name, {2, channels}, 0, 0.09F).limit = kNeighbourLimit;
    return {Operation::Mix, name, channels, true, input};
  }
  Step pool(int input) const {
    return {Operation::Pool, "", 2 * steps_[input].width, false, input};
  }
  Step linear(const std::string& name, int input, int width, float gain, bool is_branch = false) {
    const Step& from = steps_[input];
    TensorSpec& weight = tensors.add_linear(name, width, from.width, gain);
    weight.input_runs = from.operation == Operation::Pool ? 2 : 1;
    weight.mutes_layer = is_branch;
    return {Operation::Linear, name, width, from.is_per_site, input};
  }
  Step output(const std::string& name, int input, float gain) {
    const Step& from = steps_[input];
    tensors.add_weight(name, {1, from.width}, gain);
    // What is added to all logits alike changes nothing.
    if (!from.is_per_site) tensors.add(name + ".bias", {1}, 0, 0);
    return {Operation::Output, name, 1, from.is_per_site, input};
  }

  Plan finish(int logits, int value) {
    return {tensors.finish(), std::move(steps_), logits, value};
  }

 private:
  std::vector<Step> steps_;
};

void add_pattern_perceptron(LayoutBuilder& tensors, const NetShape& shape) {
  const int units = shape.pattern_units;
  tensors.add_linear("pattern.first", units * 3 / 2, kPatternInputs, 1.1F);
  tensors.add_linear("pattern.second", units, units * 3 / 2, 0.7F);
  tensors.add_linear("pattern.features", shape.channels, units, 0.25F);
  tensors.add_linear("pattern.gates", shape.channels, units, 0.5F);
}

int plan_trunk(Planner& net, const NetShape& shape) {
  int features = net.take_clipped(net.patterns("point.forbidden", shape.channels));
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = layer_name(layer);
    const int mixed = net.take(net.mix(name + ".neighbours", features));
    features = net.take_clipped(net.linear(name, mixed, shape.channels, 0.3F, true), features);
  }
  return features;
}

int plan_policy(Planner& net, int features, int pooled, int units) {
  const Step hidden = net.linear("policy.hidden", features, units, 0.7F);
  const int context = net.take(net.linear("policy.context", pooled, units, 0.1F));
  return net.take(net.output("policy.output", net.take_clipped(hidden, context), 0.5F));
}

int plan_value(Planner& net, int pooled, int units) {
  const int half = (units / kUnitMultiple + 1) / 2 * kUnitMultiple;
  const int first = net.take_clipped(net.linear("value.first", pooled, units, 0.7F));
  const int second = net.take_clipped(net.linear("value.second", first, half, 1));
  return net.take(net.output("value.output", second, 0.1F));
}

}  // namespace

const Step& Plan::input_of(std::string_view name) const {
  return steps[std::ranges::find(steps, name, &Step::name)->input];
}

Plan plan_of(const NetShape& shape) {
  check_multiple("channels", shape.channels, kRowMultiple);
  check_multiple("policy_units", shape.policy_units, kUnitMultiple);
  check_multiple("value_units", shape.value_units, kUnitMultiple);
  Planner net;
  add_pattern_perceptron(net.tensors, shape);
  net.tensors.limit = kWeightLimit;
  const int features = plan_trunk(net, shape);
  const int pooled = net.take(net.pool(features));
  const int logits = plan_policy(net, features, pooled, shape.policy_units);
  const int value = plan_value(net, pooled, shape.value_units);
  return net.finish(logits, value);
}

}  // namespace tengen::lines
