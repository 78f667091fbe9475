#include <c10/core/InferenceMode.h>

#include "model/batch_queue.h"
#include "model/torch/gpu.h"

namespace tengen {
namespace {

// It has room for the leaves of 32 players.
constexpr int kPlayersBatch = 256;

class TorchEvaluator final : public Evaluator {
 public:
  TorchEvaluator(Runner runner, Plan plan, const NetShape& shape, const Rules& rules)
      : runner_(std::move(runner)), plan_(std::move(plan)), rules_(rules), reader_(rules, shape) {}

  bool gains_from_batches() const override { return true; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    use_this_thread_only();
    const c10::InferenceMode no_gradients;
    observations_.clear();
    for (const Leaf& leaf : leaves) observations_.push_back(leaf.observation);
    const Batch batch = read_batch(plan_, rules_, reader_, observations_);
    const at::Tensor outputs = runner_(batch);
    const std::int64_t length = outputs.size(1);
    const float* row = outputs.data_ptr<float>();
    for (std::size_t index = 0; index < leaves.size(); ++index, row += length)
      fill_evaluation(leaves[index], batch.sites[index], row, row[length - 1], evaluations[index]);
  }

 private:
  Runner runner_;
  Plan plan_;
  Rules rules_;
  InputReader reader_;
  std::vector<Observation> observations_;
};

EvaluatorFactory evaluators_of(const Net& net, RunnerFactory runners) {
  return [plan = net.plan, shape = net.shape, runners = std::move(runners)](const Rules& rules) {
    return std::make_unique<TorchEvaluator>(runners(), plan, shape, rules);
  };
}

template <class... Preparation>
EvaluatorFactory torch_evaluators(const Net& net, Preparation... preparation) {
  use_this_thread_only();
  return evaluators_of(
      net, [shared = std::make_shared<const TorchNet>(net, preparation...)]() -> Runner {
        return [shared](const Batch& batch) { return (*shared)(batch).cpu(); };
      });
}

}  // namespace

EvaluatorFactory plain_evaluators(const Net& net) { return torch_evaluators(net); }

EvaluatorFactory gpu_like_evaluators(const Net& net, FloatType type) {
  return torch_evaluators(net, at::Device(at::kCPU), torch_type(type));
}

bool plays_on_gpu(const NetShape& shape, const Device& device) {
  return device.gpu && shape.kind == NetKind::Resnet;
}

EvaluatorFactory fastest_evaluators(const Net& net, int threads, const Device& device) {
  if (!device.gpu) return cpu_evaluators(net, threads);
  // A pattern net's batches differ in their numbers of sites and pairs, so they cannot be recorded.
  if (net.plan.reads_patterns()) return torch_evaluators(net, torch_device(device), at::kFloat);
  return evaluators_of(net, gpu_runners(net, *device.gpu));
}

EvaluatorFactory player_evaluators(const Net& net, int threads, const Device& device) {
  if (!plays_on_gpu(net.shape, device)) return cpu_evaluators(net, threads);
  return pooled(fastest_evaluators(net, threads, device), kPlayersBatch, kGpuServers);
}

}  // namespace tengen
