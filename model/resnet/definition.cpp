#include "model/resnet/definition.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>

#include "model/torch/gpu.h"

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

Tensor planes_of(const Rules& rules, std::span<const Observation> observations) {
  Tensor planes = at::empty(
      {std::ssize(observations), rules.height, rules.width, resnet::kInputPlanes}, at::kByte);
  write_planes(rules, observations, planes);
  return planes;
}

NetOutput run_resnet(const NetShape& shape, const Weights& weights, const Rules& rules,
                     std::span<const Observation> observations, std::optional<Precision> learning) {
  const Tensor planes = planes_of(rules, observations).to(weights.begin()->second.device());
  return run_tower(weights, shape.blocks, normed_layer(weights, learning.has_value()),
                   learning ? as_images(planes, torch_type(*learning))
                            : as_images(planes, at::kFloat).contiguous());
}

class FoldedRunner final : public Runner {
 public:
  FoldedRunner(FoldedResnet net, const Rules& rules) : net_(std::move(net)), rules_(rules) {}

  at::Tensor run(std::span<const Observation> observations) override {
    return net_(planes_of(rules_, observations));
  }

 private:
  FoldedResnet net_;
  Rules rules_;
};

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

Definition resnet::definition() { return {.run = run_resnet, .gpu_runners = gpu_runners}; }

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

void FoldedResnet::assign(const FoldedResnet& other) {
  for (const auto& [name, tensor] : weights_) tensor.copy_(other.weights_.at(name));
}

Tensor FoldedResnet::operator()(const Tensor& planes) const {
  const Layer folded = [&](const std::string& layer, const Tensor& input) {
    return at::conv2d(input, weights_.at(layer + ".weight"), weights_.at(layer + ".bias"), 1, 1);
  };
  return run_tower(weights_, blocks_, folded, as_images(planes, type_)).joined();
}

EvaluatorFactory folded_evaluators(const Net& net, Precision precision) {
  use_this_thread_only();
  const FoldedResnet folded(net, at::kCPU, torch_type(precision));
  return evaluators_of(net.shape, [folded](const Rules& rules) {
    return std::make_unique<FoldedRunner>(folded, rules);
  });
}

}  // namespace tengen
