#include "model/torch/backend.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>
#include <torch/version.h>

#include "model/line_evaluator.h"
#include "model/line_patterns.h"
#include "model/torch/modules.h"

namespace tengen {
namespace {

NetOutput run_net(const NetShape& shape, const Weights& weights, const Rules& rules,
                  std::span<const Observation> observations) {
  return shape.kind == NetKind::Lines ? run_lines(weights, shape.layers, rules, observations)
                                      : run_resnet(weights, shape.blocks, rules, observations);
}

// The points that a net gives a logit for.
class RatedPoints {
 public:
  RatedPoints(NetKind kind, const Rules& rules)
      : kind_(kind), board_(Board(rules).empty_points()), reader_(rules) {}

  PointSet operator()(const Observation& seen) const {
    return kind_ == NetKind::Lines ? reader_.sites_of(seen) : board_ - seen.own - seen.opponent;
  }

 private:
  NetKind kind_;
  PointSet board_;
  SiteReader reader_;
};

class TorchEvaluator final : public Evaluator {
 public:
  TorchEvaluator(const NetShape& shape, Weights weights, const Rules& rules)
      : shape_(shape), weights_(std::move(weights)), rules_(rules), rated_(shape.kind, rules) {}

  bool gains_from_batches() const override { return true; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    use_this_thread_only();
    const c10::InferenceMode no_gradients;
    observations_.clear();
    for (const Leaf& leaf : leaves) observations_.push_back(leaf.observation);
    const NetOutput output = run_net(shape_, weights_, rules_, observations_);
    const auto logits = output.logits.accessor<float, 2>();
    const auto raw_values = output.raw_values.accessor<float, 1>();
    for (int index = 0; index < std::ssize(leaves); ++index) {
      evaluations[index].value = std::tanh(raw_values[index]);
      const PointSet rated = evaluations[index].rated =
          leaves[index].moves & rated_(leaves[index].observation);
      float* to = evaluations[index].logits.data();
      for (const Point move : rated) *to++ = logits[index][rules_.cell(move)];
    }
  }

 private:
  NetShape shape_;
  Weights weights_;
  Rules rules_;
  RatedPoints rated_;
  std::vector<Observation> observations_;
};

// Leaves the gradients in `weights`.
Losses learn_plainly(const Net& net, const Weights& weights, std::span<const Sample> samples) {
  const std::int64_t count = std::ssize(samples);
  const at::Tensor policies = at::zeros({count, net.rules.area()});
  const at::Tensor masks = at::full({count, net.rules.area()}, kImpossibleLogit);
  const at::Tensor win_chances = at::zeros({count});
  auto policy = policies.accessor<float, 2>();
  auto mask = masks.accessor<float, 2>();
  auto win_chance = win_chances.accessor<float, 1>();
  const RatedPoints rated_points(net.shape.kind, net.rules);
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
  const NetOutput output = run_net(net.shape, weights, net.rules, observations);
  const at::Tensor policy_loss = -((output.logits + masks).log_softmax(1) * policies).sum();
  // (1 + tanh(x)) / 2 is the logistic function of 2x.
  const at::Tensor value_loss = at::binary_cross_entropy_with_logits(
      2 * output.raw_values, win_chances, {}, {}, at::Reduction::Sum);
  (policy_loss + kValueLossWeight * value_loss).backward();
  return {policy_loss.item<double>(), value_loss.item<double>()};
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
  std::ranges::fill(gradient, 0.0F);
  const bool fused = net.shape.kind == NetKind::Lines && operations == Operations::Fused;
  const Losses losses =
      fused ? learn_lines(net, weights, samples, gradient) : learn_plainly(net, weights, samples);

  for (const TensorSpec& spec : net.layout.tensors) {
    const at::Tensor& tensor = weights.at(spec.name);
    const at::Tensor result = is_trained(spec) ? tensor.grad() : tensor;
    if (result.defined())
      std::copy_n(result.contiguous().data_ptr<float>(), spec.size, &gradient[spec.offset]);
  }
  for (std::size_t at = net.layout.trained_size; at < net.layout.size; ++at) {
    gradient[at] = static_cast<float>(samples.size()) * (net.weights[at] - gradient[at]);
  }
  return losses;
}

void orthogonalise(std::span<float> matrix, std::int64_t rows) {
  constexpr int kIterations = 5;
  constexpr std::array kCoefficients = {3.4445, -4.7750, 2.0315};
  use_this_thread_only();
  const c10::InferenceMode no_gradients;
  at::Tensor result = at::empty({rows, std::ssize(matrix) / rows});
  std::ranges::copy(matrix, result.data_ptr<float>());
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
  result = (tall ? result.t() : result).contiguous();
  std::copy_n(result.data_ptr<float>(), matrix.size(), matrix.begin());
}

std::string torch_version() { return TORCH_VERSION; }

}  // namespace tengen
