#include <ATen/TensorOperators.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <c10/core/InferenceMode.h>

#include "model/torch/definition.h"

namespace tengen {
namespace {

// A smaller matrix is done sooner on a core.
constexpr std::size_t kSmallestGpuMatrix = std::size_t{1} << 16;

// Leaves the gradients in `weights`.
Losses learn_plainly(const Net& net, const Weights& weights, std::span<const Sample> samples,
                     Precision precision) {
  const std::int64_t count = std::ssize(samples);
  const at::Tensor policies = at::zeros({count, net.rules.area()});
  const at::Tensor masks = at::full({count, net.rules.area()}, kImpossibleLogit);
  const at::Tensor win_chances = at::zeros({count});
  auto policy = policies.accessor<float, 2>();
  auto mask = masks.accessor<float, 2>();
  auto win_chance = win_chances.accessor<float, 1>();
  const RatedPoints rated_points =
      architecture_of(net.shape.kind).rated_points(net.shape, net.rules);
  std::vector<Observation> observations;
  for (int index = 0; index < count; ++index) {
    const Sample& sample = samples[index];
    observations.push_back(sample.observation);
    const PointSet rated = rated_points(sample.observation) - sample.barred();
    for (const Point point : rated) mask[index][net.rules.cell(point)] = 0;
    for (const auto& [move, share] : sample.policy) {
      if (rated.contains(move)) policy[index][net.rules.cell(move)] = share;
    }
    win_chance[index] = (sample.value + 1) / 2;
  }
  const NetOutput output =
      definition_of(net.shape.kind).run(net.shape, weights, net.rules, observations, precision);
  const at::Device device = output.logits.device();
  const at::Tensor policy_loss =
      -((output.logits + masks.to(device)).log_softmax(1) * policies.to(device)).sum();
  // (1 + tanh(x)) / 2 is the logistic function of 2x.
  const at::Tensor value_loss = at::binary_cross_entropy_with_logits(
      2 * output.raw_values, win_chances.to(device), {}, {}, at::Reduction::Sum);
  (policy_loss + kValueLossWeight * value_loss).backward();
  return {policy_loss.item<double>(), value_loss.item<double>()};
}

Losses sum_on(at::Device device, const Net& net, std::span<const Sample> samples,
              std::span<float> gradient, Precision precision) {
  use_this_thread_only();
  const Weights weights = weights_of(net, device);
  for (const TensorSpec& spec : net.layout.tensors)
    weights.at(spec.name).set_requires_grad(spec.offset < net.layout.trained_size);
  const Losses losses = learn_plainly(net, weights, samples, precision);

  std::vector<at::Tensor> parts;
  for (const TensorSpec& spec : net.layout.tensors) {
    const at::Tensor& tensor = weights.at(spec.name);
    const at::Tensor result = tensor.requires_grad() ? tensor.grad() : tensor;
    parts.push_back((result.defined() ? result : at::zeros_like(tensor)).flatten());
  }
  const at::Tensor all = at::cat(parts).cpu();
  const float* const found = all.data_ptr<float>();
  std::copy_n(found, net.layout.trained_size, gradient.begin());
  for (std::size_t at = net.layout.trained_size; at < net.layout.size; ++at)
    gradient[at] = static_cast<float>(samples.size()) * (net.weights[at] - found[at]);
  return losses;
}

}  // namespace

Losses sum_gradients(const Net& net, std::span<const Sample> samples, std::span<float> gradient,
                     const Device& device) {
  if (device.gpu) return sum_on(torch_device(device), net, samples, gradient, Precision::Bfloat16);
  const auto learn_quickly = definition_of(net.shape.kind).learn_quickly;
  if (learn_quickly == nullptr) return sum_gradients_plainly(net, samples, gradient);
  std::ranges::fill(gradient, 0.0F);
  return learn_quickly(net, samples, gradient);
}

Losses sum_gradients_plainly(const Net& net, std::span<const Sample> samples,
                             std::span<float> gradient, Precision precision) {
  return sum_on(at::kCPU, net, samples, gradient, precision);
}

void orthogonalise(std::span<float> matrix, std::int64_t rows, const Device& device) {
  constexpr int kIterations = 5;
  constexpr std::array kCoefficients = {3.4445, -4.7750, 2.0315};
  use_this_thread_only();
  const c10::InferenceMode no_gradients;
  at::Tensor result = at::empty({rows, std::ssize(matrix) / rows});
  std::ranges::copy(matrix, result.data_ptr<float>());
  if (matrix.size() >= kSmallestGpuMatrix) result = result.to(torch_device(device));
  result /= result.norm() + 1e-12;
  // The products are smaller for a wide matrix than for a tall one.
  const bool tall = result.size(0) > result.size(1);
  if (tall) result = result.t();
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const at::Tensor square = result.mm(result.t());
    result =
        at::addmm(result, at::addmm(square, square, square, kCoefficients[1], kCoefficients[2]),
                  result, kCoefficients[0]);
  }
  result = (tall ? result.t() : result).contiguous().cpu();
  std::copy_n(result.data_ptr<float>(), matrix.size(), matrix.begin());
}

}  // namespace tengen
