#include <c10/core/InferenceMode.h>

#include "model/batch_queue.h"
#include "model/cuda/program.h"
#include "model/torch/gpu.h"
#include "model/torch/kernels.h"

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
      fill_evaluation(rules_, leaves[index], batch.sites[index], row, row[length - 1],
                      evaluations[index]);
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

// Each evaluator queues LibTorch's operations on a stream of its own.
EvaluatorFactory streamed_evaluators(const Net& net, const Device& device,
                                     const std::function<TorchNet(at::Device)>& prepare) {
  use_this_thread_only();
  std::shared_ptr<const TorchNet> shared;
  const std::unique_ptr<DeviceStream> preparing = open_stream(device, StreamUse::Play);
  preparing->queue(
      [&] { shared = std::make_shared<const TorchNet>(prepare(preparing->device())); });
  preparing->wait();
  return evaluators_of(net, [shared, device]() -> Runner {
    return [shared,
            stream = std::shared_ptr(open_stream(device, StreamUse::Play))](const Batch& batch) {
      at::Tensor outputs;
      stream->queue([&] { outputs = (*shared)(batch).cpu(); });
      return outputs;
    };
  });
}

}  // namespace

EvaluatorFactory plain_evaluators(const Net& net) {
  return streamed_evaluators(net, {}, [&](at::Device) { return TorchNet(net); });
}

EvaluatorFactory gpu_evaluators(const Net& net, const Device& device, FloatType type) {
  if (has_kernels(net.plan)) return kernel_evaluators(net, device);
  // A graph is captured for a batch that is just planes, and for one logit at each point.
  if (device.gpu && net.plan.is_resnet() && !net.rules.moves_pieces())
    return evaluators_of(net, gpu_runners(net, *device.gpu));
  return streamed_evaluators(net, device,
                             [&](at::Device on) { return TorchNet(net, on, torch_type(type)); });
}

bool plays_on_gpu(const NetShape& shape, const Device& device) {
  return device.gpu && shape.kind == NetKind::Resnet;
}

EvaluatorFactory fastest_evaluators(const Net& net, int threads, const Device& device) {
  return device.gpu ? gpu_evaluators(net, device) : cpu_evaluators(net, threads);
}

EvaluatorFactory player_evaluators(const Net& net, int threads, const Device& device) {
  if (!plays_on_gpu(net.shape, device)) return cpu_evaluators(net, threads);
  return pooled(fastest_evaluators(net, threads, device), kPlayersBatch, kGpuServers);
}

}  // namespace tengen
