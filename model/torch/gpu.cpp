#include "model/torch/gpu.h"

#include <ATen/cuda/CUDAContext.h>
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

#include "support/error.h"

namespace tengen {
namespace {

using at::Tensor;

// Batches are padded to a power of two from here up, so that a net has few shapes to record.
constexpr std::size_t kSmallestGpuBatch = 8;
// Waiting for such an event leaves the core to the search.
constexpr unsigned kSleepingWait = cudaEventBlockingSync | cudaEventDisableTiming;

// LibTorch's graphs share unguarded state, the card's random generator. So those of all nets take
// turns to be recorded and launched.
std::mutex& graph_lock() {
  static std::mutex lock;
  return lock;
}

// What a card's graphs share: cuBLAS keeps a workspace for every stream that it has seen, and
// graphs that run one after another can work in the same memory.
struct CaptureContext {
  at::cuda::CUDAStream stream;
  at::cuda::MempoolId_t memory = at::cuda::graph_pool_handle();
};

// The caller must hold graph_lock().
const CaptureContext& capture_context_of(at::Device card) {
  static std::map<c10::DeviceIndex, CaptureContext> contexts;
  if (!contexts.contains(card.index()))
    contexts.emplace(card.index(),
                     CaptureContext{at::cuda::getStreamFromPool(false, card.index())});
  return contexts.at(card.index());
}

// A net on a card. A small net's kernels take less time to run than to launch one by one, so each
// shape of batch is recorded once as a CUDA graph. All work goes to the default stream, whose order
// lets every thread use the same tensors on the card.
class RecordedResnet {
 public:
  // Graphs are never freed, but pass to the next net of their shape. Freeing one takes away the
  // cuBLAS workspace of the others (PyTorch issue 193402), and each thread that records leaks
  // cuDNN's plans (169153).
  static std::shared_ptr<RecordedResnet> borrow(const Net& net, at::Device card) {
    // Never destroyed, since CUDA may be gone by then.
    static auto& all = *new std::list<RecordedResnet>;
    const c10::InferenceMode no_gradients;
    const TorchNet folded(net, card, at::kBFloat16);
    const std::scoped_lock held(graph_lock());
    auto found = std::ranges::find_if(all, [&](const RecordedResnet& other) {
      return !other.is_lent_ && other.shape_ == net.shape && other.card_ == card;
    });
    if (found == all.end()) {
      found = all.emplace(found, net.shape, folded, card);
    } else {
      found->net_.assign(folded);
    }
    found->is_lent_ = true;
    return {&*found, [](RecordedResnet* returned) { returned->is_lent_ = false; }};
  }

  RecordedResnet(const NetShape& shape, TorchNet net, at::Device card)
      : shape_(shape), card_(card), net_(std::move(net)) {}

  // Both tensors are pinned. `done` fires once `results` has been filled.
  void launch(const Tensor& planes, const Tensor& results, at::cuda::CUDAEvent& done) {
    const c10::cuda::CUDAGuard on_card(card_);
    const std::int64_t count = planes.size(0);
    std::vector<std::int64_t> shape = planes.sizes().vec();
    shape[0] = static_cast<std::int64_t>(
        std::max(std::bit_ceil(static_cast<std::size_t>(count)), kSmallestGpuBatch));
    const std::scoped_lock held(graph_lock());
    std::unique_ptr<Recording>& recording = recordings_[shape];
    if (!recording) recording = record(shape);
    recording->planes.narrow(0, 0, count).copy_(planes, /*non_blocking=*/true);
    recording->graph.replay();
    results.copy_(recording->results.narrow(0, 0, count), /*non_blocking=*/true);
    done.record();
  }

 private:
  struct Recording {
    at::cuda::CUDAGraph graph;
    Tensor planes;
    Tensor results;
  };

  std::unique_ptr<Recording> record(const std::vector<std::int64_t>& shape) const {
    auto recording = std::make_unique<Recording>();
    recording->planes = at::zeros(shape, at::TensorOptions(card_).dtype(at::kByte));
    c10::cuda::device_synchronize();
    const CaptureContext& context = capture_context_of(card_);
    const c10::cuda::CUDAStreamGuard aside(context.stream);
    // Choosing algorithms and making handles cannot be recorded, so a first pass does those.
    net_(Batch{recording->planes});
    c10::cuda::device_synchronize();
    // Other threads keep waiting for their events, which the default mode forbids.
    recording->graph.capture_begin(context.memory, cudaStreamCaptureModeThreadLocal);
    recording->results = net_(Batch{recording->planes});
    recording->graph.capture_end();
    c10::cuda::device_synchronize();
    return recording;
  }

  NetShape shape_;
  at::Device card_;
  TorchNet net_;
  std::atomic<bool> is_lent_ = false;
  std::map<std::vector<std::int64_t>, std::unique_ptr<Recording>> recordings_;
};

class GpuRunner {
 public:
  GpuRunner(std::shared_ptr<RecordedResnet> net, at::Device card)
      : net_(std::move(net)), card_(card) {}

  Tensor run(const Tensor& planes) {
    // Otherwise pinning memory would start CUDA on card 0 too.
    const c10::cuda::CUDAGuard on_card(card_);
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
  std::shared_ptr<RecordedResnet> net_;
  at::Device card_;
  Tensor planes_;
  Tensor results_;
  at::cuda::CUDAEvent done_{kSleepingWait};
};

}  // namespace

bool has_cuda() { return true; }

std::vector<std::string> gpu_names() {
  int count = 0;
  // LibTorch's own count does not say why there is none.
  if (const cudaError_t error = cudaGetDeviceCount(&count); error != cudaSuccess)
    throw InputError("no GPU can be used: {}", cudaGetErrorString(error));
  at::globalContext().lazyInitDevice(at::kCUDA);
  std::vector<std::string> names(count);
  for (int card = 0; card < count; ++card)
    names[card] = at::cuda::getDeviceProperties(static_cast<c10::DeviceIndex>(card))->name;
  return names;
}

RunnerFactory gpu_runners(const Net& net, int card) {
  const at::Device device = torch_device({card});
  return [device, recorded = RecordedResnet::borrow(net, device)]() -> Runner {
    return [runner = std::make_shared<GpuRunner>(recorded, device)](const Batch& batch) {
      return runner->run(batch.planes);
    };
  };
}

}  // namespace tengen
