// A resnet on a card. A small net's kernels take less time to run than to launch one by one, so
// each shape of batch is captured once as a CUDA graph.
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAGraph.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>
#include <c10/cuda/CUDAGuard.h>

#include <atomic>
#include <bit>
#include <list>
#include <mutex>

#include "model/torch/gpu.h"

namespace tengen {
namespace {

// Batches are padded to a power of two from here up, so that a net has few shapes to capture.
constexpr std::size_t kSmallestGpuBatch = 8;

// LibTorch's graphs share unguarded state, the card's random generator. So those of all nets take
// turns to be captured and launched.
std::mutex& graph_lock() {
  static std::mutex lock;
  return lock;
}

// What a card's graphs share. They run one after another, so they can work in the same memory, and
// every thread can use the same tensors.
struct GraphContext {
  std::unique_ptr<DeviceStream> replays;
  // Nothing else may use a stream during a capture.
  std::unique_ptr<DeviceStream> captures;
  at::cuda::MempoolId_t memory = at::cuda::graph_pool_handle();
};

// The caller must hold graph_lock().
GraphContext& graph_context_of(int card) {
  // Never destroyed, since CUDA may be gone by then.
  static auto& contexts = *new std::map<int, GraphContext>;
  if (!contexts.contains(card))
    contexts[card] = {gpu_stream(card, StreamUse::Play), gpu_stream(card, StreamUse::Play)};
  return contexts.at(card);
}

class CapturedResnet {
 public:
  // Graphs are never freed, but pass to the next net of their shape. Freeing one takes away the
  // cuBLAS workspace of the others (PyTorch issue 193402), and each thread that captures leaks
  // cuDNN's plans (169153).
  static std::shared_ptr<CapturedResnet> borrow(const Net& net, int card) {
    static auto& all = *new std::list<CapturedResnet>;
    const c10::InferenceMode no_gradients;
    const std::scoped_lock held(graph_lock());
    GraphContext& context = graph_context_of(card);
    auto found = std::ranges::find_if(all, [&](const CapturedResnet& other) {
      return !other.is_lent_ && other.shape_ == net.shape && &other.context_ == &context &&
             other.input_planes_ == net.plan.steps.front().width;
    });
    context.replays->queue([&] {
      TorchNet folded(net, context.replays->device(), at::kBFloat16);
      if (found == all.end()) {
        found = all.emplace(found, net, std::move(folded), context);
      } else {
        found->net_.assign(folded);
      }
    });
    found->is_lent_ = true;
    return {&*found, [](CapturedResnet* returned) { returned->is_lent_ = false; }};
  }

  CapturedResnet(const Net& net, TorchNet folded, GraphContext& context)
      : shape_(net.shape),
        input_planes_(net.plan.steps.front().width),
        context_(context),
        net_(std::move(folded)) {}

  at::Device card() const { return context_.replays->device(); }

  // Both tensors are pinned. `done` fires once `results` has been filled.
  void launch(const at::Tensor& planes, const at::Tensor& results, at::cuda::CUDAEvent& done) {
    const std::int64_t count = planes.size(0);
    std::vector<std::int64_t> shape = planes.sizes().vec();
    shape[0] = static_cast<std::int64_t>(
        std::max(std::bit_ceil(static_cast<std::size_t>(count)), kSmallestGpuBatch));
    const std::scoped_lock held(graph_lock());
    context_.replays->queue([&] {
      std::unique_ptr<Capture>& captured = captures_[shape];
      if (!captured) captured = capture(shape);
      captured->planes.narrow(0, 0, count).copy_(planes, /*non_blocking=*/true);
      captured->graph.replay();
      results.copy_(captured->results.narrow(0, 0, count), /*non_blocking=*/true);
      done.record();
    });
  }

 private:
  struct Capture {
    at::cuda::CUDAGraph graph;
    at::Tensor planes;
    at::Tensor results;
  };

  std::unique_ptr<Capture> capture(const std::vector<std::int64_t>& shape) const {
    auto captured = std::make_unique<Capture>();
    captured->planes = at::zeros(shape, at::TensorOptions(card()).dtype(at::kByte));
    context_.replays->wait();
    context_.captures->queue([&] {
      // Choosing algorithms and making handles cannot be captured, so a first pass does those.
      net_(Batch{captured->planes});
      context_.captures->wait();
      // Other threads keep waiting for their events, which the default mode forbids.
      captured->graph.capture_begin(context_.memory, cudaStreamCaptureModeThreadLocal);
      captured->results = net_(Batch{captured->planes});
      captured->graph.capture_end();
    });
    context_.captures->wait();
    return captured;
  }

  NetShape shape_;
  int input_planes_;
  GraphContext& context_;
  TorchNet net_;
  std::atomic<bool> is_lent_ = false;
  std::map<std::vector<std::int64_t>, std::unique_ptr<Capture>> captures_;
};

class GraphRunner {
 public:
  explicit GraphRunner(std::shared_ptr<CapturedResnet> net) : net_(std::move(net)) {}

  at::Tensor run(const at::Tensor& planes) {
    // Otherwise pinning memory would start CUDA on card 0 too.
    const c10::cuda::CUDAGuard on_card(net_->card());
    const std::int64_t count = planes.size(0);
    if (!planes_.defined() || planes_.size(0) < count) {
      std::vector<std::int64_t> shape = planes.sizes().vec();
      shape[0] = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::size_t>(count)));
      const auto pinned = at::TensorOptions().pinned_memory(true);
      planes_ = at::empty(shape, pinned.dtype(at::kByte));
      results_ = at::empty({shape[0], shape[1] * shape[2] + 1}, pinned.dtype(at::kFloat));
    }
    net_->launch(planes_.narrow(0, 0, count).copy_(planes), results_.narrow(0, 0, count), done_);
    done_.synchronize();
    return results_;
  }

 private:
  std::shared_ptr<CapturedResnet> net_;
  at::Tensor planes_;
  at::Tensor results_;
  at::cuda::CUDAEvent done_{cudaEventBlockingSync | cudaEventDisableTiming};
};

}  // namespace

RunnerFactory gpu_runners(const Net& net, int card) {
  return [captured = CapturedResnet::borrow(net, card)]() -> Runner {
    return [runner = std::make_shared<GraphRunner>(captured)](const Batch& batch) {
      return runner->run(batch.planes);
    };
  };
}

}  // namespace tengen
