#include "model/plan/planner.h"

#include "support/error.h"

namespace tengen {
namespace {

// A pattern net's perceptrons are a multiple of this wide: the longest vector of 16-bit numbers.
constexpr int kUnitMultiple = 32;

void check_multiples(const NetShape& shape) {
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    const int multiple = size.member == &NetShape::channels ? kRowMultiple
                         : size.name.ends_with("_units")    ? kUnitMultiple
                                                            : 1;
    if (shape.*size.member % multiple == 0) continue;
    throw InputError("net.{} is {}, but a {} net needs a multiple of {}", size.name,
                     shape.*size.member, name_of(shape.kind), multiple);
  }
}

void require(bool holds, const std::string& name, std::string_view what) {
  if (!holds) throw InputError("'{}' in the net's plan needs {}", name, what);
}

}  // namespace

Planner::Planner(const NetShape& shape, const Rules& rules)
    : rules_(rules),
      has_gates_(shape.kind == NetKind::Lines),
      matrices_(shape.kind == NetKind::Pairs || shape.kind == NetKind::Cells ? Update::Soap
                                                                             : Update::Muon) {
  if (shape.kind == NetKind::Resnet) {
    add({Operation::Planes, "planes", kInputPlanes + rules.extra_planes, true});
    return;
  }
  check_multiples(shape);
  if (shape.kind == NetKind::Cells) {
    tensors_.limit = kWeightLimit;
    tensors_.add("cells.table", {CellTable(rules).rows(), shape.channels}, 0.01F, 0.1F).limit =
        kCellEntryLimit;
    add({Operation::Cells, "cells.table", shape.channels, true});
    steps_.back().relu = true;
    return;
  }
  const auto perceptron = [&](const std::string& name, int outputs, int inputs, float gain) {
    // Muon is only for matrices between hidden layers.
    const bool by_adam = matrices_ == Update::Muon && inputs == kPatternInputs;
    // Every site reads the table, so `pairs` learns best if that moves at half the rate.
    const float rate = matrices_ == Update::Soap ? 0.5F : 1;
    TensorSpec& weight = tensors_.add_weight(name, {outputs, inputs}, gain);
    weight.update = by_adam ? Update::Adam : matrices_;
    weight.rate = rate;
    tensors_.add(name + ".bias", {outputs}).rate = rate;
  };
  const int units = shape.pattern_units;
  perceptron("pattern.first", units * 3 / 2, kPatternInputs, 1.1F);
  perceptron("pattern.second", units, units * 3 / 2, 0.7F);
  perceptron("pattern.features", shape.channels, units, 0.25F);
  if (has_gates_) perceptron("pattern.gates", shape.channels, units, 0.5F);
  tensors_.limit = kWeightLimit;
  tensors_.add("point.forbidden", {shape.channels});
  add({Operation::Patterns, "point.forbidden", shape.channels, true});
  steps_.back().relu = true;
}

int Planner::add(Step step) {
  require(
      step.operation == Operation::Pool || std::ranges::count(steps_, step.name, &Step::name) == 0,
      step.name, "a name of its own");
  require(step.input == kNoStep || !steps_[step.input].is_output(), step.name,
          "an input that is not the one number of an Output or Dot step");
  if (step.residual != kNoStep) {
    const Step& residual = steps_[step.residual];
    require(residual.width == step.width && residual.is_per_site == step.is_per_site, step.name,
            "a residual of its own shape");
  }
  if (step.context != kNoStep) {
    const Step& context = steps_[step.context];
    const int width =
        step.operation == Operation::Dot ? steps_[step.input].width * step.width : step.width;
    require(context.width == width && !context.is_per_site, step.name,
            "a context of one row, of its own width");
  }
  require(step.operation == Operation::Linear || step.operation == Operation::Output ||
              step.input == kNoStep || steps_[step.input].is_per_site,
          step.name, "an input with a row for each site");
  steps_.push_back(std::move(step));
  return static_cast<int>(steps_.size()) - 1;
}

int Planner::convolution(const std::string& name, int input, int width, int residual) {
  require(steps_[kInput].operation == Operation::Planes, name, "a resnet");
  const bool ends_block = residual != kNoStep;
  tensors_.add_weight(name, {width, steps_[input].width, 3, 3}, 0.5F).update =
      input == kInput ? Update::Adam : matrices_;
  tensors_.add(name + ".scale", {width}, ends_block ? 0.3F : 1).mutes_layer = ends_block;
  tensors_.add(name + ".shift", {width});
  tensors_.add_statistic(name + ".mean", width, 0);
  tensors_.add_statistic(name + ".variance", width, 1);
  return add({Operation::Convolution, name, width, true, input, residual, kNoStep, true});
}

int Planner::mix(const std::string& name, int input) {
  const int width = steps_[input].width;
  require(steps_[kInput].operation == Operation::Patterns, name, "a pattern net");
  require(!has_gates_ || width == steps_[kInput].width, name, "an input as wide as the gates");
  TensorSpec& weights = has_gates_ ? tensors_.add(name, {kNeighbourClasses, width}, 0, 0.09F)
                                   : tensors_.add(name, {kPairClasses, width}, 0, 0.3F);
  weights.limit = has_gates_ ? 1 : 1.25F;
  weights.starts_in_equal_rows = !has_gates_;
  return add({Operation::Mix, name, width, true, input});
}

int Planner::neighbours(const std::string& name, int input) {
  const int width = steps_[input].width;
  require(steps_[kInput].operation == Operation::Cells, name, "a `cells` net");
  tensors_.add(name, {CellTable(rules_).classes(), width}, 0, 0.15F).limit = kNeighbourWeightLimit;
  return add({Operation::Neighbours, name, width, true, input});
}

int Planner::pool(int input) {
  const std::string name = "pool of " + steps_[input].name;
  require(steps_[input].relu, name, "an input that ends in ReLU");
  return add({Operation::Pool, name, 2 * steps_[input].width, false, input});
}

int Planner::linear(const std::string& name, int input, int width, const LayerOptions& options) {
  const Step& from = steps_[input];
  require(options.has_bias || matrices_ != Update::Soap, name, "a bias, for SOAP");
  TensorSpec& weight = tensors_.add_weight(name, {width, from.width}, options.gain);
  weight.update = matrices_;
  weight.rate = options.rate;
  weight.input_runs = from.operation == Operation::Pool ? 2 : 1;
  weight.mutes_layer = options.residual != kNoStep;
  if (options.has_bias) tensors_.add(name + ".bias", {width}).rate = options.rate;
  if (!options.stored_before.empty())
    tensors_.move_last_before(options.has_bias ? 2 : 1, options.stored_before);
  // A context that is new in a grown net must add nothing yet.
  if (options.context != kNoStep && steps_[options.context].operation == Operation::Linear)
    tensors_[steps_[options.context].name + ".weight"].mutes_layer = true;
  return add({Operation::Linear, name, width, from.is_per_site, input, options.residual,
              options.context, options.relu});
}

int Planner::output(const std::string& name, int input, float gain, int planes) {
  const Step& from = steps_[input];
  tensors_.add_weight(name, {planes, from.width}, gain);
  // A bias of all logits alike would change nothing.
  if (!from.is_per_site) tensors_.add(name + ".bias", {1});
  return add({Operation::Output, name, planes, from.is_per_site, input});
}

int Planner::dot(const std::string& name, int input, int context, int planes) {
  const int weights = linear(name, context, steps_[input].width * planes, {.gain = 0.3F});
  tensors_[name + ".weight"].is_read_directly = true;
  return add({Operation::Dot, "dot by " + name, planes, true, input, kNoStep, weights});
}

int Planner::value_layers(int input) {
  const int half = (steps_[input].width / kUnitMultiple + 1) / 2 * kUnitMultiple;
  return output("value.output", linear("value.second", input, half, {.relu = true}), 0.1F);
}

Plan Planner::finish(std::vector<Head> heads) {
  require(heads.size() > kValueHead && steps_[heads[kPolicyHead].step].is_per_site &&
              !steps_[heads[kValueHead].step].is_per_site,
          "heads", "a policy for each site and then a value for the position");
  for (const Head& head : heads) {
    require(steps_[head.step].is_output(), head.name, "an Output or Dot step");
    require(steps_[head.step].width == (&head == heads.data() ? policy_planes(rules_) : 1),
            head.name, "one plane, or the game's number of them for the policy");
    require(head.target != nullptr && head.loss != nullptr, head.name, "a target and a loss");
    require(std::ranges::count(heads, head.name, &Head::name) == 1, head.name, "a name of its own");
  }
  Plan plan{tensors_.finish(), std::move(steps_), std::move(heads),
            has_gates_,        rules_.has_pass,   rules_.moves_pieces()};
  for (int step = 0; step < std::ssize(plan.steps); ++step)
    require(plan.last_reader(step) > step, plan.steps[step].name, "a step or head that reads it");
  return plan;
}

}  // namespace tengen
