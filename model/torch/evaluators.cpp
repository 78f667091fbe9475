
#include <c10/core/InferenceMode.h>

#include <cmath>

#include "model/batch_queue.h"
#include "model/cpu_evaluators.h"
#include "model/torch/gpu.h"

namespace tengen {
namespace {

// Room for the leaves of 32 players.
constexpr int kPlayersBatch = 256;

class TorchEvaluator final : public Evaluator {
 public:
  TorchEvaluator(std::unique_ptr<Runner> runner, NetKind kind, const Rules& rules)
      : runner_(std::move(runner)), rules_(rules), rated_(kind, rules) {}

  bool gains_from_batches() const override { return true; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    use_this_thread_only();
    const c10::InferenceMode no_gradients;
    observations_.clear();
    for (const Leaf& leaf : leaves) observations_.push_back(leaf.observation);
    const at::Tensor output = runner_->run(observations_);
    const auto rows = output.accessor<float, 2>();
    for (int index = 0; index < std::ssize(leaves); ++index) {
      const auto row = rows[index];
      evaluations[index].value = std::tanh(row[rules_.area()]);
      const PointSet rated = evaluations[index].rated =
          leaves[index].moves & rated_(leaves[index].observation);
      float* to = evaluations[index].logits.data();
      for (const Point move : rated) *to++ = row[rules_.cell(move)];
      check_finite(evaluations[index]);
    }
  }

 private:
  std::unique_ptr<Runner> runner_;
  Rules rules_;
  RatedPoints rated_;
  std::vector<Observation> observations_;
};

class PlainRunner final : public Runner {
 public:
  PlainRunner(const NetShape& shape, Weights weights, const Rules& rules)
      : shape_(shape), weights_(std::move(weights)), rules_(rules) {}

  at::Tensor run(std::span<const Observation> observations) override {
    return shape_.kind == NetKind::Lines
               ? run_lines(weights_, shape_.layers, rules_, observations).joined()
               : run_resnet(weights_, shape_.blocks, planes_of(rules_, observations)).joined();
  }

 private:
  NetShape shape_;
  Weights weights_;
  Rules rules_;
};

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

EvaluatorFactory evaluators_of(NetKind kind, RunnerFactory runners) {
  return [kind, runners = std::move(runners)](const Rules& rules) {
    return std::make_unique<TorchEvaluator>(runners(rules), kind, rules);
  };
}

}  // namespace

EvaluatorFactory plain_evaluators(const Net& net) {
  use_this_thread_only();
  return evaluators_of(net.shape.kind,
                       [shape = net.shape, weights = weights_of(net)](const Rules& rules) {
                         return std::make_unique<PlainRunner>(shape, weights, rules);
                       });
}

EvaluatorFactory folded_evaluators(const Net& net, Precision precision) {
  use_this_thread_only();
  const FoldedResnet folded(net, at::kCPU, torch_type(precision));
  return evaluators_of(NetKind::Resnet, [folded](const Rules& rules) {
    return std::make_unique<FoldedRunner>(folded, rules);
  });
}

EvaluatorFactory fastest_evaluators(const Net& net, int threads, const Device& device) {
  if (!device.gpu || !plays_on_gpu(net.shape, device)) return cpu_evaluators(net, threads);
  return evaluators_of(NetKind::Resnet, gpu_runners(net, *device.gpu));
}

EvaluatorFactory player_evaluators(const Net& net, int threads, const Device& device) {
  EvaluatorFactory evaluators = fastest_evaluators(net, threads, device);
  if (!plays_on_gpu(net.shape, device)) return evaluators;
  return pooled(std::move(evaluators), kPlayersBatch, kGpuServers);
}

}  // namespace tengen
