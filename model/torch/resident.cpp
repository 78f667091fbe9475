#include "model/torch/resident.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include "model/torch/gradients.h"

namespace tengen {
namespace {

// For each trained weight, something about its tensor.
at::Tensor for_each_weight(const Layout& layout, at::Device device,
                           const std::function<float(const TensorSpec&)>& value) {
  std::vector<float> values(layout.size);
  for (const TensorSpec& spec : layout.tensors)
    std::fill_n(&values[spec.offset], spec.size, value(spec));
  return tensor_of(std::span(values).first(layout.trained_size), device);
}

// Where Muon's matrices lie among the weights, as [matrix, row, column] for each shape. A GPU does
// a stack of small matrices in the time of one.
std::vector<at::Tensor> muon_stacks(const Layout& layout, at::Device device) {
  std::map<std::vector<std::int64_t>, std::vector<at::Tensor>> by_shape;
  for (const TensorSpec& spec : layout.tensors) {
    if (spec.update != Update::Muon) continue;
    const at::Tensor places = at::arange(static_cast<std::int64_t>(spec.size), device) +
                              static_cast<std::int64_t>(spec.offset);
    by_shape[spec.shape].push_back(places.view({spec.shape[0], -1}));
  }
  std::vector<at::Tensor> stacks;
  stacks.reserve(by_shape.size());
  for (const auto& [shape, matrices] : by_shape) stacks.push_back(at::stack(matrices));
  return stacks;
}

}  // namespace

struct ResidentNet::Tensors {
  at::Tensor current;
  at::Tensor average;
  at::Tensor first_moment;
  at::Tensor second_moment;
  at::Tensor rates;
  at::Tensor limits;
  at::Tensor is_adams;
  std::vector<at::Tensor> stacks;
  at::Tensor losses;
  at::Tensor gradient{};
};

bool ResidentNet::suits(const Layout& layout) {
  return std::ranges::count(layout.tensors, Update::Soap, &TensorSpec::update) == 0;
}

ResidentNet::ResidentNet(const Home& home, const Device& device)
    : home_(home), precision_(device.gpu ? Precision::Bfloat16 : Precision::Float32) {
  use_this_thread_only();
  const at::Device there = torch_device(device);
  const Layout& layout = home.current.layout;
  const auto is_adams = [](const TensorSpec& spec) { return spec.update == Update::Adam; };
  on_device_ = std::make_unique<Tensors>(
      Tensors{.current = tensor_of(home.current.weights, there),
              .average = tensor_of(home.average.weights, there),
              .first_moment = tensor_of(home.first_moment, there),
              .second_moment = tensor_of(home.second_moment, there),
              .rates = for_each_weight(layout, there, &TensorSpec::rate),
              .limits = for_each_weight(layout, there, &TensorSpec::limit),
              .is_adams = for_each_weight(layout, there, is_adams),
              .stacks = muon_stacks(layout, there),
              .losses = at::zeros({2}, at::TensorOptions(there).dtype(at::kDouble))});
}

ResidentNet::~ResidentNet() = default;

void ResidentNet::find_gradient(std::span<const Sample> samples) {
  Tensors& held = *on_device_;
  if (samples.empty()) {
    held.gradient = at::zeros_like(held.current);
    return;
  }
  const Gradient found = gradient_at(held.current, home_.current, samples, precision_);
  held.gradient = found.sum;
  held.losses += found.losses;
}

void ResidentNet::exchange_gradient(std::span<float> room, const std::function<void()>& change) {
  at::Tensor& gradient = on_device_->gradient;
  copy_to(room, gradient);
  change();
  gradient = tensor_of(room, gradient.device());
}

void ResidentNet::move(const Step& step) {
  Tensors& held = *on_device_;
  const std::int64_t trained = held.first_moment.size(0);
  const at::Tensor mean = held.gradient / step.samples;
  const at::Tensor slope = mean.slice(0, 0, trained);
  held.first_moment.lerp_(slope, 1 - kFirstDecay);
  held.second_moment.lerp_(slope.square() * held.is_adams, 1 - kSecondDecay);

  const AdamScales scales(step.number);
  const at::Tensor change =
      scales.first * held.first_moment / ((scales.second * held.second_moment).sqrt() + kEpsilon);
  const at::Tensor ahead = held.first_moment.lerp(slope, 1 - kFirstDecay);
  for (const at::Tensor& places : held.stacks) {
    change.put_(places,
                muon_scale(places.size(1), places.size(2)) * orthogonalised(ahead.take(places)));
  }

  held.current.slice(0, 0, trained)
      .mul_(step.kept)
      .addcmul_(held.rates, change, -step.rate)
      .clamp_(-held.limits, held.limits);
  held.current.slice(0, trained).sub_(mean.slice(0, trained), kStatisticsMomentum);
  held.average.lerp_(held.current, step.average_share);
}

Losses ResidentNet::finish() {
  const Tensors& held = *on_device_;
  copy_to(home_.current.weights, held.current);
  copy_to(home_.average.weights, held.average);
  copy_to(home_.first_moment, held.first_moment);
  copy_to(home_.second_moment, held.second_moment);
  return {held.losses[0].item<double>(), held.losses[1].item<double>()};
}

}  // namespace tengen
