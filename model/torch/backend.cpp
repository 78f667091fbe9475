#include "model/torch/backend.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>
#include <torch/version.h>

#include "model/line_evaluator.h"
#include "model/torch/modules.h"

namespace tengen {
namespace {

class TorchEvaluator final : public Evaluator {
 public:
  TorchEvaluator(const NetShape& shape, Weights weights, const Rules& rules)
      : shape_(shape), weights_(std::move(weights)), rules_(rules) {}

  bool gains_from_batches() const override { return true; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    use_this_thread_only();
    const c10::InferenceMode no_gradients;
    observations_.clear();
    for (const Leaf& leaf : leaves) observations_.push_back(leaf.observation);
    const NetOutput output = run_net(shape_, weights_, rules_, observations_, Operations::Plain);
    const auto logits = output.logits.accessor<float, 2>();
    const auto raw_values = output.raw_values.accessor<float, 1>();
    for (int index = 0; index < std::ssize(leaves); ++index) {
      evaluations[index].value = std::tanh(raw_values[index]);
      float* to = evaluations[index].logits.data();
      for (const Point move : leaves[index].moves) *to++ = logits[index][rules_.cell(move)];
    }
  }

 private:
  NetShape shape_;
  Weights weights_;
  Rules rules_;
  std::vector<Observation> observations_;
};

// Summed over the samples: the policy's, then the value's.
std::pair<at::Tensor, at::Tensor> losses_of(const NetOutput& output, const Rules& rules,
                                            std::span<const Sample> samples) {
  constexpr float kImpossible = -1e4F;
  const at::Tensor policies = at::zeros(output.logits.sizes());
  const at::Tensor masks = at::zeros(output.logits.sizes());
  const at::Tensor win_chances = at::zeros(output.raw_values.sizes());
  auto policy = policies.accessor<float, 2>();
  auto mask = masks.accessor<float, 2>();
  auto win_chance = win_chances.accessor<float, 1>();
  for (int index = 0; index < std::ssize(samples); ++index) {
    const Observation& seen = samples[index].observation;
    const PointSet barred = seen.phase == 0 ? seen.forbidden : PointSet();
    for (const Point point : seen.own | seen.opponent | barred)
      mask[index][rules.cell(point)] = kImpossible;
    for (const auto& [move, share] : samples[index].policy) policy[index][rules.cell(move)] = share;
    win_chance[index] = (samples[index].value + 1) / 2;
  }
  // (1 + tanh(x)) / 2 is the logistic function of 2x.
  return {-((output.logits + masks).log_softmax(1) * policies).sum(),
          at::binary_cross_entropy_with_logits(2 * output.raw_values, win_chances, {}, {},
                                               at::Reduction::Sum)};
}

}  // namespace

EvaluatorFactory torch_evaluators(const Net& net) {
  use_this_thread_only();
  Weights weights = weights_of(net);
  fold_batch_norm(weights);
  return [shape = net.shape, weights](const Rules& rules) {
    return std::make_unique<TorchEvaluator>(shape, weights, rules);
  };
}

EvaluatorFactory fastest_evaluators(const Net& net, int threads) {
  return net.shape.kind == NetKind::Lines ? line_evaluators(net, threads) : torch_evaluators(net);
}

Losses sum_gradients(const Net& net, std::span<const Sample> samples, std::span<float> gradient,
                     Operations operations) {
  use_this_thread_only();
  const Weights weights = weights_of(net);
  const auto is_trained = [&](const TensorSpec& spec) {
    return spec.offset < net.layout.trained_size;
  };
  for (const TensorSpec& spec : net.layout.tensors) {
    weights.at(spec.name).set_requires_grad(is_trained(spec));
  }
  std::vector<Observation> observations;
  observations.reserve(samples.size());
  for (const Sample& sample : samples) observations.push_back(sample.observation);
  const auto [policy_loss, value_loss] = losses_of(
      run_net(net.shape, weights, net.rules, observations, operations), net.rules, samples);
  (policy_loss + value_loss).backward();

  for (const TensorSpec& spec : net.layout.tensors) {
    const at::Tensor& tensor = weights.at(spec.name);
    const at::Tensor result = (is_trained(spec) ? tensor.grad() : tensor).contiguous();
    std::copy_n(result.data_ptr<float>(), spec.size, &gradient[spec.offset]);
  }
  for (std::size_t at = net.layout.trained_size; at < net.layout.size; ++at) {
    gradient[at] = static_cast<float>(samples.size()) * (net.weights[at] - gradient[at]);
  }
  return {policy_loss.item<double>(), value_loss.item<double>()};
}

std::string torch_version() { return TORCH_VERSION; }

}  // namespace tengen
