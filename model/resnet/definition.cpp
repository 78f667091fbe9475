#include <ATen/TensorOperators.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>

#include "model/torch/modules.h"

namespace tengen {
namespace {

using at::Tensor;
// A convolution with its batch-norm, by its name.
using Layer = std::function<Tensor(const std::string&, const Tensor&)>;

Layer normed_layer(const Weights& weights, bool training) {
  return [&weights, training](const std::string& layer, const Tensor& input) {
    const Tensor kernel = weights.at(layer + ".weight").to(input.scalar_type());
    return at::batch_norm(at::conv2d(input, kernel, {}, 1, 1), weights.at(layer + ".scale"),
                          weights.at(layer + ".shift"), weights.at(layer + ".mean"),
                          weights.at(layer + ".variance"), training, /*momentum=*/1,
                          resnet::kNormEpsilon, /*cudnn_enabled=*/false);
  };
}

// [position, plane, y, x], with the planes still last in memory.
Tensor as_images(const Tensor& planes, at::ScalarType type) {
  return planes.to(type).permute({0, 3, 1, 2});
}

NetOutput run_tower(const Weights& weights, int blocks, const Layer& layer, const Tensor& images) {
  Tensor tower = layer("stem", images).relu_();
  for (int block = 0; block < blocks; ++block) {
    const std::string name = "block" + std::to_string(block);
    tower = layer(name + ".second", layer(name + ".first", tower).relu_()).add_(tower).relu_();
  }
  const Tensor features = tower.permute({0, 2, 3, 1}).flatten(1, 2).to(at::kFloat);
  const Tensor pooled = at::cat({features.mean(1), features.amax(1)}, 1);
  const Tensor hidden = linear(weights, "policy.hidden", features) +
                        linear(weights, "policy.context", pooled).unsqueeze(1);
  return {
      linear(weights, "policy.output", hidden.relu_()).squeeze(2),
      linear(weights, "value.output", linear(weights, "value.first", pooled).relu()).squeeze(1)};
}

}  // namespace

void write_planes(const Rules& rules, std::span<const Observation> observations,
                  const Tensor& planes) {
  constexpr std::ptrdiff_t kPlanes = resnet::kInputPlanes;
  std::uint8_t* board = planes.data_ptr<std::uint8_t>();
  for (const Observation& seen : observations) {
    const std::array<std::uint8_t, kPlanes> empty = {0, 0, 0, seen.phase == 1, 1};
    for (int cell = 0; cell < rules.area(); ++cell)
      std::ranges::copy(empty, board + cell * kPlanes);
    for (int plane = 0; const PointSet* const set : {&seen.own, &seen.opponent, &seen.forbidden}) {
      for (const Point point : *set) board[rules.cell(point) * kPlanes + plane] = 1;
      ++plane;
    }
    board += rules.area() * kPlanes;
  }
}

Tensor planes_of(const Rules& rules, std::span<const Observation> observations) {
  Tensor planes = at::empty(
      {std::ssize(observations), rules.height, rules.width, resnet::kInputPlanes}, at::kByte);
  write_planes(rules, observations, planes);
  return planes;
}

NetOutput run_resnet(const Weights& weights, int blocks, const Tensor& planes) {
  return run_tower(weights, blocks, normed_layer(weights, false),
                   as_images(planes, at::kFloat).contiguous());
}

NetOutput train_resnet(const Weights& weights, int blocks, const Tensor& planes,
                       at::ScalarType type) {
  return run_tower(weights, blocks, normed_layer(weights, true),
                   as_images(planes.to(weights.begin()->second.device()), type));
}

FoldedResnet::FoldedResnet(const Net& net, at::Device device, at::ScalarType type)
    : blocks_(net.shape.blocks), type_(type), weights_(weights_of(net, device)) {
  for (const auto& [name, variance] : Weights(weights_)) {
    if (!name.ends_with(".variance")) continue;
    const std::string layer = name.substr(0, name.rfind('.'));
    const Tensor gain = weights_.at(layer + ".scale") * (variance + resnet::kNormEpsilon).rsqrt();
    weights_[layer + ".bias"] =
        (weights_.at(layer + ".shift") - weights_.at(layer + ".mean") * gain).to(type);
    Tensor& kernel = weights_.at(layer + ".weight");
    kernel =
        (kernel * gain.view({-1, 1, 1, 1})).to(type).contiguous(at::MemoryFormat::ChannelsLast);
  }
}

Tensor FoldedResnet::operator()(const Tensor& planes) const {
  const Layer folded = [&](const std::string& layer, const Tensor& input) {
    return at::conv2d(input, weights_.at(layer + ".weight"), weights_.at(layer + ".bias"), 1, 1);
  };
  return run_tower(weights_, blocks_, folded, as_images(planes, type_)).joined();
}

}  // namespace tengen
