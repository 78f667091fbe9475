#include <ATen/ops/cat.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <cmath>

#include "model/batch_queue.h"
#include "model/line_evaluator.h"
#include "model/torch/gpu.h"

namespace tengen {
namespace {

// A CPU takes a large batch in parts whose features fit in a core's own cache. Smaller parts than
// this would lose more to the cost of each call.
constexpr std::int64_t kCacheBytes = std::int64_t{512} << 10;
constexpr std::int64_t kSmallestPart = 8;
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
      const auto is_finite = [](float number) { return std::isfinite(number); };
      if (!std::all_of(row.data(), row.data() + row.size(0), is_finite))
        throw std::runtime_error("the net's output is not a finite number (NaN)");
      evaluations[index].value = std::tanh(row[rules_.area()]);
      const PointSet rated = evaluations[index].rated =
          leaves[index].moves & rated_(leaves[index].observation);
      float* to = evaluations[index].logits.data();
      for (const Point move : rated) *to++ = row[rules_.cell(move)];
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
  FoldedRunner(FoldedResnet net, int channels, const Rules& rules)
      : net_(std::move(net)),
        rules_(rules),
        part_(std::max<std::int64_t>(kSmallestPart,
                                     kCacheBytes / (sizeof(float) * channels * rules.area()))) {}

  at::Tensor run(std::span<const Observation> observations) override {
    const std::int64_t parts = (std::ssize(observations) + part_ - 1) / part_;
    std::vector<at::Tensor> results = planes_of(rules_, observations).chunk(parts);
    for (at::Tensor& part : results) part = net_(part);
    return at::cat(results);
  }

 private:
  FoldedResnet net_;
  Rules rules_;
  std::int64_t part_;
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
  return evaluators_of(NetKind::Resnet,
                       [folded, channels = net.shape.channels](const Rules& rules) {
                         return std::make_unique<FoldedRunner>(folded, channels, rules);
                       });
}

EvaluatorFactory fastest_evaluators(const Net& net, int threads, const Device& device) {
  if (net.shape.kind == NetKind::Lines) return line_evaluators(net, threads);
  if (!device.gpu) return folded_evaluators(net, Precision::Float32);
  return evaluators_of(NetKind::Resnet, gpu_runners(net, *device.gpu));
}

EvaluatorFactory player_evaluators(const Net& net, int threads, const Device& device) {
  EvaluatorFactory evaluators = fastest_evaluators(net, threads, device);
  if (!plays_on_gpu(net.shape, device)) return evaluators;
  return pooled(std::move(evaluators), kPlayersBatch, kGpuServers);
}

}  // namespace tengen
