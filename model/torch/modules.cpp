#include "model/torch/modules.h"

#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/zeros.h>

namespace tengen {
namespace {

using at::Tensor;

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

Tensor linear(const Weights& weights, const std::string& layer, const Tensor& input) {
  const auto bias = weights.find(layer + ".bias");
  return at::linear(input, weights.at(layer + ".weight"),
                    bias == weights.end() ? Tensor() : bias->second);
}

NetOutput run_resnet(const Weights& weights, int blocks, const Rules& rules,
                     std::span<const Observation> observations) {
  const Tensor features =
      resnet_features(weights, blocks, rules, observations).permute({0, 2, 3, 1}).flatten(1, 2);
  const Tensor pooled = at::cat({features.mean(1), std::get<0>(features.max(1))}, 1);
  const Tensor hidden = linear(weights, "policy.hidden", features) +
                        linear(weights, "policy.context", pooled).unsqueeze(1);
  return {
      linear(weights, "policy.output", hidden.relu()).squeeze(2),
      linear(weights, "value.output", linear(weights, "value.first", pooled).relu()).squeeze(1)};
}

}  // namespace tengen
