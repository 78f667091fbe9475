#include "model/torch/modules.h"

#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/hardtanh.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include "model/line_patterns.h"
#include "model/point_stage.h"
#include "model/torch/fused_points.h"

namespace tengen {
namespace {

using at::Tensor;

Tensor linear(const Weights& weights, const std::string& layer, const Tensor& input) {
  const auto bias = weights.find(layer + ".bias");
  return at::linear(input, weights.at(layer + ".weight"),
                    bias == weights.end() ? Tensor() : bias->second);
}

// `planes` is [position, channel, y, x].
PointOutput pool_and_find_logits(const Weights& weights, const Tensor& planes) {
  const Tensor features = planes.permute({0, 2, 3, 1}).flatten(1, 2);
  const Tensor pooled = at::cat({features.mean(1), std::get<0>(features.max(1))}, 1);
  const Tensor hidden = linear(weights, "policy.hidden", features) +
                        linear(weights, "policy.context", pooled).unsqueeze(1);
  return {pooled, linear(weights, "policy.output", hidden.relu()).squeeze(2)};
}

Tensor raw_values(const Weights& weights, const Tensor& pooled) {
  Tensor value = linear(weights, "value.first", pooled).relu();
  if (weights.contains("value.second.weight"))
    value = linear(weights, "value.second", value).relu();
  return linear(weights, "value.output", value).squeeze(1);
}

// Row 2n is for pattern `numbers[n]` on a straight line, and row 2n + 1 on a diagonal.
Tensor pattern_table(const Weights& weights, int radius, const std::vector<int>& numbers) {
  const std::int64_t count = std::ssize(numbers);
  const Tensor inputs = at::zeros({2, count, pattern_input_count(radius)});
  auto input = inputs.accessor<float, 3>();
  for (int row = 0; row < count; ++row) {
    const Pattern pattern = Pattern::from_number(numbers[row]);
    for (const int side : {-1, 1}) {
      auto reading = input[side > 0 ? 1 : 0][row];
      reading[pattern_input(radius, 0, pattern.centre)] = 1;
      for_each_arm_input(radius, pattern.high_arm, side, [&](int at) { reading[at] = 1; });
      for_each_arm_input(radius, pattern.low_arm, -side, [&](int at) { reading[at] = 1; });
    }
  }
  const Tensor hidden = linear(weights, "pattern.first", inputs[0]).relu_() +
                        linear(weights, "pattern.first", inputs[1]).relu_();
  const Tensor output =
      linear(weights, "pattern.output", linear(weights, "pattern.second", hidden).relu_());
  return at::hardtanh(output, -lines::kPatternLimit, lines::kPatternLimit).view({2 * count, -1});
}

// The perceptron is run only for the patterns that occur.
PointInput point_input(const Weights& weights, const Rules& rules,
                       std::span<const Observation> observations) {
  constexpr int kBiasRows = 4;
  const std::int64_t batch = std::ssize(observations);
  const Tensor rows = at::empty({batch, rules.height, rules.width, kRowsPerPoint}, at::kInt);
  std::int32_t* row = rows.data_ptr<std::int32_t>();
  const int radius = pattern_radius(rules);
  std::vector<int> place(pattern_count(radius), -1);
  std::vector<int> distinct;
  PatternReader reader(rules);
  const PointSet all_points = Board(rules).empty_points();
  for (const Observation& observation : observations) {
    reader.read(observation);
    for (const Point point : all_points) {
      *row++ = observation.phase + (observation.forbidden.contains(point) ? 2 : 0);
      for (int direction = 0; direction < kDirections; ++direction) {
        const int number = reader.numbers(direction)[point.y() * reader.stride() + point.x()];
        if (place[number] < 0) {
          place[number] = static_cast<int>(distinct.size());
          distinct.push_back(number);
        }
        *row++ = kBiasRows + 2 * place[number] + direction / 2;
      }
    }
  }
  const Tensor& phases = weights.at("point.phase");
  return {at::cat({phases, phases + weights.at("point.forbidden"),
                   pattern_table(weights, radius, distinct)}),
          rows};
}

// The definition that the vector code in point_stage.cpp and line_evaluator.cpp is tested against.
PointOutput plain_point_stage(const Weights& weights, const PointInput& input) {
  const Tensor features =
      at::embedding(input.table, input.rows).sum(3).relu().permute({0, 3, 1, 2});
  const std::int64_t channels = features.size(1);
  // One weight for the point, one for its straight neighbours and one for its diagonal ones.
  const std::vector<std::int64_t> rings = {2, 1, 2, 1, 0, 1, 2, 1, 2};
  const Tensor kernel = weights.at("mix.weight").index_select(0, at::tensor(rings)).t();
  const Tensor mixed = at::conv2d(features, kernel.reshape({channels, 1, 3, 3}),
                                  weights.at("mix.bias"), 1, 1, 1, channels);
  return pool_and_find_logits(weights, (features + mixed).relu());
}

Tensor normed_convolution(const Weights& weights, const std::string& layer, const Tensor& input) {
  const Tensor& kernel = weights.at(layer + ".weight");
  const auto folded_bias = weights.find(layer + ".bias");
  if (folded_bias != weights.end()) return at::conv2d(input, kernel, folded_bias->second, 1, 1);
  return at::batch_norm(at::conv2d(input, kernel, {}, 1, 1), weights.at(layer + ".scale"),
                        weights.at(layer + ".shift"), weights.at(layer + ".mean"),
                        weights.at(layer + ".variance"), /*training=*/true, /*momentum=*/1,
                        resnet::kNormEpsilon, /*cudnn_enabled=*/false);
}

Tensor resnet_features(const Weights& weights, int blocks, const Rules& rules,
                       std::span<const Observation> observations) {
  const Tensor planes =
      at::zeros({std::ssize(observations), rules.height, rules.width, resnet::kInputPlanes});
  auto board = planes.accessor<float, 4>();
  for (int index = 0; index < std::ssize(observations); ++index) {
    const Observation& seen = observations[index];
    for (int y = 0; y < rules.height; ++y) {
      for (int x = 0; x < rules.width; ++x) {
        const Point point(x, y);
        const std::array inputs = {seen.own.contains(point), seen.opponent.contains(point),
                                   seen.forbidden.contains(point), seen.phase == 1, true};
        std::ranges::copy(inputs, board[index][y][x].data());
      }
    }
  }
  Tensor tower = normed_convolution(weights, "stem", planes.permute({0, 3, 1, 2})).relu_();
  for (int block = 0; block < blocks; ++block) {
    const std::string name = "block" + std::to_string(block);
    const Tensor inner = normed_convolution(weights, name + ".first", tower).relu_();
    tower = normed_convolution(weights, name + ".second", inner).add_(tower).relu_();
  }
  return tower;
}

}  // namespace

void use_this_thread_only() {
  // OpenMP and MKL keep the count per thread.
  thread_local const bool done = (at::set_num_threads(1), true);
  static_cast<void>(done);
}

Weights weights_of(const Net& net) {
  Weights weights;
  for (const TensorSpec& spec : net.layout.tensors) {
    const Tensor tensor = at::empty(spec.shape);
    std::ranges::copy(net.tensor(spec.name), tensor.data_ptr<float>());
    weights[spec.name] = tensor;
  }
  return weights;
}

void fold_batch_norm(Weights& weights) {
  for (const auto& [name, variance] : Weights(weights)) {
    if (!name.ends_with(".variance")) continue;
    const std::string layer = name.substr(0, name.rfind('.'));
    const Tensor gain = weights.at(layer + ".scale") * (variance + resnet::kNormEpsilon).rsqrt();
    weights[layer + ".bias"] = weights.at(layer + ".shift") - weights.at(layer + ".mean") * gain;
    Tensor& kernel = weights.at(layer + ".weight");
    kernel = (kernel * gain.view({-1, 1, 1, 1})).contiguous(at::MemoryFormat::ChannelsLast);
  }
}

NetOutput run_net(const NetShape& shape, const Weights& weights, const Rules& rules,
                  std::span<const Observation> observations, Operations operations) {
  PointOutput output;
  if (shape.kind == NetKind::Resnet) {
    output =
        pool_and_find_logits(weights, resnet_features(weights, shape.blocks, rules, observations));
  } else if (operations == Operations::Plain) {
    output = plain_point_stage(weights, point_input(weights, rules, observations));
  } else {
    output = fused_point_stage(weights, point_input(weights, rules, observations));
  }
  return {output.logits, raw_values(weights, output.pooled)};
}

}  // namespace tengen
