#include "model/torch/definition.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/_unique.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/hardtanh.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/zeros.h>

#include "model/cpu/prepared_net.h"

namespace tengen {
namespace {

using at::Tensor;

// A prepared net has this beside its own tensors.
constexpr const char* kPreparedTable = "pattern.table";

Tensor bias_of(const Weights& weights, const std::string& layer) {
  const auto bias = weights.find(layer + ".bias");
  return bias == weights.end() ? Tensor() : bias->second;
}

Tensor linear(const Weights& weights, const std::string& layer, const Tensor& input) {
  return at::linear(input, weights.at(layer + ".weight"), bias_of(weights, layer));
}

// It runs the steps in turn. Each result is [position, row or 1, feature], and is freed once its
// last reader has run.
class TorchSteps {
 public:
  TorchSteps(const Plan& plan, const Rules& rules, const Weights& weights, const Batch& batch,
             at::ScalarType type, bool learns)
      : plan_(plan),
        rules_(rules),
        weights_(weights),
        batch_(batch),
        type_(type),
        learns_(learns),
        device_(weights.begin()->second.device()) {
    // First, since a copy waits for all the work that the device has been given.
    if (plan.reads_patterns()) {
      flags_ = batch.flags.to(device_);
      links_ = batch.links.to(device_);
      if (plan.has_gates) lines_ = batch.lines.to(device_).flatten();
      entries_ = table_entries().chunk(plan.has_gates ? 2 : 1, 3);
    }
    if (batch.cells.defined()) {
      cells_ = batch.cells.to(device_).to(at::kLong).split_with_sizes(
          {kRowsOfACell, kNeighboursOfACell, kNeighboursOfACell}, 2);
    }
    for (const Step& step : plan.steps) {
      Tensor result = operate(step);
      if (step.residual != kNoStep) result = result + results[step.residual];
      if (step.relu)
        result = plan.is_resnet() ? result.relu_() : at::hardtanh(result, 0, kFeatureLimit);
      results.push_back(step.is_per_site && plan.reads_patterns() ? result * flags_[0] : result);
      for (const int read : {step.input, step.residual, step.context}) {
        if (read != kNoStep && plan.last_reader(read) + 1 == std::ssize(results))
          results[read].reset();
      }
    }
  }

  std::vector<Tensor> results;

 private:
  Tensor operate(const Step& step) const {
    switch (step.operation) {
      case Operation::Planes:
        return batch_.planes.to(device_).to(type_).flatten(1, 2);
      case Operation::Convolution:
        return convolve(step.name, results[step.input]);
      case Operation::Patterns:
        return entries_[0].sum(2) + flags_[1] * weights_.at(step.name);
      case Operation::Mix:
        return mix(results[step.input], weights_.at(step.name));
      case Operation::Cells:
        return at::embedding(weights_.at(step.name), cells_[0]).sum(2);
      case Operation::Neighbours:
        return add_neighbours(results[step.input], weights_.at(step.name));
      case Operation::Pool:
        return pool(results[step.input].to(at::kFloat));
      case Operation::Dot:
        return (results[step.input].unsqueeze(3) *
                at::hardtanh(results[step.context], -kFeatureLimit, kFeatureLimit)
                    .unflatten(2, {-1, step.width}))
                   .sum(2) *
               kDotScale;
      case Operation::Linear:
      case Operation::Output:
        break;
    }
    const Tensor result = linear(weights_, step.name, results[step.input].to(at::kFloat));
    return step.context == kNoStep ? result : result + results[step.context];
  }

  // The channels stay last in memory. A convolution with a bias has its batch norm folded in.
  Tensor convolve(const std::string& layer, const Tensor& rows) const {
    const auto part = [&](const char* ending) { return weights_.at(layer + ending); };
    const Tensor images =
        rows.to(type_).unflatten(1, batch_.planes.sizes().slice(1, 2)).permute({0, 3, 1, 2});
    const Tensor bias = bias_of(weights_, layer);
    Tensor result = at::conv2d(images, part(".weight").to(type_), bias, 1, 1);
    if (!bias.defined()) {
      result =
          at::batch_norm(result, part(".scale"), part(".shift"), part(".mean"), part(".variance"),
                         learns_, /*momentum=*/1, kBatchNormEpsilon, /*cudnn_enabled=*/false);
    }
    return result.permute({0, 2, 3, 1}).flatten(1, 2);
  }

  // [position, row, direction, features and then any gates]
  Tensor table_entries() const {
    if (weights_.contains(kPreparedTable))
      return at::embedding(weights_.at(kPreparedTable), batch_.patterns.to(device_));
    // The perceptron runs only for the patterns that occur.
    const auto [patterns, places] =
        at::_unique(batch_.patterns, /*sorted=*/true, /*return_inverse=*/true);
    const Tensor table = run_perceptron(weights_, perceptron_inputs(rules_, patterns).to(device_));
    return at::embedding(table, places.to(device_));
  }

  Tensor mix(const Tensor& features, const Tensor& by_class) const {
    const Tensor rows = features.flatten(0, 1);
    const Tensor passed = rows.index_select(0, links_[0]) * by_class.index_select(0, links_[2]);
    Tensor mixed = rows.index_add(0, links_[1], passed).view_as(features);
    if (!plan_.has_gates) return mixed;
    const Tensor& gates = entries_[1];
    const Tensor sent = (gates * features.unsqueeze(2)).flatten(0, 2);
    const Tensor sums =
        at::zeros({batch_.line_total, sent.size(1)}, sent.options()).index_add(0, lines_, sent);
    return mixed + ((sums.index_select(0, lines_) - sent).view_as(gates) * gates).sum(2);
  }

  Tensor add_neighbours(const Tensor& features, const Tensor& by_class) const {
    const Tensor weights = at::embedding(by_class, cells_[2]);
    const Tensor sent = features.index_select(1, cells_[1][0].flatten());
    return features + (sent.view_as(weights) * weights).sum(2);
  }

  Tensor pool(const Tensor& features) const {
    if (plan_.is_resnet()) return at::cat({features.mean(1, true), features.amax(1, true)}, 2);
    // The batch may be of another board than `rules_`, so Plan::pool_scale would not do.
    const Tensor sums =
        plan_.reads_patterns() ? features.sum(1, true) * kPoolScale : features.mean(1, true);
    return at::cat({sums, std::get<0>(features.max(1, true))}, 2);
  }

  const Plan& plan_;
  const Rules& rules_;
  const Weights& weights_;
  const Batch& batch_;
  at::ScalarType type_;
  bool learns_;
  at::Device device_;
  // The batch's tensors on the device, and each site's features and any gates from the table.
  Tensor flags_;
  Tensor links_;
  Tensor lines_;
  std::vector<Tensor> entries_;
  // A `cells` net's rows, neighbours and classes.
  std::vector<Tensor> cells_;
};

}  // namespace

Tensor perceptron_inputs(const Rules& rules, const Tensor& patterns) {
  Tensor inputs = at::zeros({2, patterns.size(0), kPatternInputs});
  auto input = inputs.accessor<float, 3>();
  const auto pattern = patterns.accessor<std::int64_t, 1>();
  for (int row = 0; row < pattern.size(0); ++row) {
    for (const int reading : {0, 1}) {
      for (const int at : pattern_inputs(rules, static_cast<int>(pattern[row]), reading == 1))
        input[reading][row][at] += 1;
    }
  }
  return inputs;
}

Tensor run_perceptron(const Weights& weights, const Tensor& inputs) {
  const Tensor units =
      linear(weights, "pattern.second", linear(weights, "pattern.first", inputs).relu().sum(0))
          .relu();
  Tensor features =
      at::hardtanh(linear(weights, "pattern.features", units), -kFeatureLimit, kFeatureLimit);
  if (!weights.contains("pattern.gates.weight")) return features;
  const Tensor gates = linear(weights, "pattern.gates", units);
  return at::cat({features, gates / (gates.abs() + 1)}, 1);
}

std::vector<Tensor> run_plan(const Plan& plan, const Rules& rules, const Weights& weights,
                             const Batch& batch, at::ScalarType type, bool learns) {
  const TorchSteps steps(plan, rules, weights, batch, type, learns);
  std::vector<Tensor> outputs;
  outputs.reserve(plan.heads.size());
  for (const Head& head : plan.heads)
    outputs.push_back(steps.results[head.step].transpose(1, 2).flatten(1));
  return outputs;
}

TorchNet::TorchNet(const Net& net)
    : plan_(net.plan.for_play()), rules_(net.rules), weights_(weights_of(net)) {}

TorchNet::TorchNet(const Net& net, at::Device device, at::ScalarType type)
    : plan_(net.plan.for_play()),
      rules_(net.rules),
      type_(type),
      weights_(weights_of(net, device)) {
  if (plan_.reads_patterns())
    weights_[kPreparedTable] =
        tensor_of(pattern_table(net, 1), device).view({-1, table_width(plan_)});
  for (const Step& step : plan_.steps) {
    if (step.operation != Operation::Convolution) continue;
    const auto part = [&](const char* ending) -> Tensor& { return weights_[step.name + ending]; };
    const Tensor gain = part(".scale") * (part(".variance") + kBatchNormEpsilon).rsqrt();
    part(".bias") = (part(".shift") - part(".mean") * gain).to(type);
    part(".weight") = (part(".weight") * gain.view({-1, 1, 1, 1}))
                          .to(type)
                          .contiguous(at::MemoryFormat::ChannelsLast);
  }
}

void TorchNet::assign(const TorchNet& other) {
  for (const auto& [name, tensor] : weights_) tensor.copy_(other.weights_.at(name));
}

Tensor TorchNet::operator()(const Batch& batch) const {
  return at::cat(run_plan(plan_, rules_, weights_, batch, type_), 1);
}

}  // namespace tengen
