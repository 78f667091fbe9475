#include "model/sites/plan.h"

#include <algorithm>

#include "model/sites/patterns.h"
#include "model/vectors/aligned.h"
#include "support/error.h"

namespace tengen::sites {

const Step& Plan::input_of(std::string_view name) const {
  return steps[std::ranges::find(steps, name, &Step::name)->input];
}

Planner::Planner(const NetShape& shape, bool has_gates, Update matrices)
    : channels_(shape.channels), has_gates_(has_gates) {
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    const int multiple = size.member == &NetShape::channels ? kRowMultiple
                         : size.name.ends_with("_units")    ? kUnitMultiple
                                                            : 1;
    if (shape.*size.member % multiple == 0) continue;
    throw InputError("net.{} is {}, but a {} net needs a multiple of {}", size.name,
                     shape.*size.member, name_of(shape.kind), multiple);
  }
  tensors.matrices = matrices;
  const int units = shape.pattern_units;
  TensorSpec& first = tensors.add_linear("pattern.first", units * 3 / 2, kPatternInputs, 1.1F);
  // Muon is for matrices between hidden features.
  if (matrices == Update::Muon) first.update = Update::Adam;
  tensors.add_linear("pattern.second", units, units * 3 / 2, 0.7F);
  tensors.add_linear("pattern.features", channels_, units, 0.25F);
  if (has_gates) tensors.add_linear("pattern.gates", channels_, units, 0.5F);
  tensors.limit = kWeightLimit;
}

int Planner::take(Step step) {
  steps_.push_back(std::move(step));
  return static_cast<int>(steps_.size()) - 1;
}

int Planner::take_clipped(Step step, int residual, int context) {
  step.residual = residual;
  step.context = context;
  step.clips = true;
  return take(std::move(step));
}

int Planner::take_patterns() {
  const TensorSpec& forbidden = tensors.add("point.forbidden", {channels_}, 0, 0);
  return take_clipped({Operation::Patterns, forbidden.name, channels_, true});
}

int Planner::take_pool(int input) {
  return take({Operation::Pool, "", 2 * steps_[input].width, false, input});
}

int Planner::take_dot(const std::string& name, int features, int units) {
  tensors.add_linear(name, channels_, steps_[units].width, 0.3F).is_read_directly = true;
  const int weights = take({Operation::Linear, name, channels_, false, units});
  return take({Operation::Dot, "", 1, true, features, Step::kNone, weights});
}

int Planner::take_value(int units) {
  const int half = (steps_[units].width / kUnitMultiple + 1) / 2 * kUnitMultiple;
  const int second = take_clipped(linear("value.second", units, half, 1));
  return take(output("value.output", second, 0.1F));
}

Step Planner::linear(const std::string& name, int input, int width, float gain, bool is_branch) {
  const Step& from = steps_[input];
  TensorSpec& weight = tensors.add_linear(name, width, from.width, gain);
  weight.input_runs = from.operation == Operation::Pool ? 2 : 1;
  weight.mutes_layer = is_branch;
  return {Operation::Linear, name, width, from.is_per_site, input};
}

Step Planner::output(const std::string& name, int input, float gain) {
  const Step& from = steps_[input];
  tensors.add_weight(name, {1, from.width}, gain).update = Update::Adam;
  // What is added to all logits alike changes nothing.
  if (!from.is_per_site) tensors.add(name + ".bias", {1}, 0, 0);
  return {Operation::Output, name, 1, from.is_per_site, input};
}

Plan Planner::finish(int logits, int value) {
  return {tensors.finish(), has_gates_, std::move(steps_), logits, value};
}

}  // namespace tengen::sites
