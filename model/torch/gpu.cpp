#include "model/torch/gpu.h"

#include <ATen/Context.h>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/core/AutogradState.h>
#include <c10/cuda/CUDAGuard.h>

#include <atomic>
#include <list>
#include <mutex>

#include "support/error.h"

namespace tengen {
namespace {

struct KeptStream {
  KeptStream(at::cuda::CUDAStream made, StreamUse purpose) : stream(made), use(purpose) {}

  at::cuda::CUDAStream stream;
  StreamUse use;
  std::atomic<bool> is_lent = false;
};

// LibTorch caches memory for each stream, so streams are kept and used again, the oldest first.
// They do not come from its pool, which deals the same 32 to all callers in turn.
KeptStream& borrow_stream(c10::DeviceIndex card, StreamUse use) {
  static std::mutex lock;
  static std::list<KeptStream> all;
  const std::scoped_lock held(lock);
  auto found = std::ranges::find_if(all, [&](const KeptStream& kept) {
    return !kept.is_lent && kept.use == use && kept.stream.device_index() == card;
  });
  if (found == all.end()) {
    const c10::cuda::CUDAGuard on_card(card);
    cudaStream_t stream = nullptr;
    C10_CUDA_CHECK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking,
                                                use == StreamUse::Play ? -1 : 0));
    found = all.emplace(found, at::cuda::getStreamFromExternal(stream, card), use);
  }
  found->is_lent = true;
  return *found;
}

class GpuStream final : public DeviceStream {
 public:
  explicit GpuStream(KeptStream& kept) : kept_(kept) {}
  ~GpuStream() override {
    // After an exception, queued work may still read what is about to be freed.
    cudaStreamSynchronize(kept_.stream.stream());
    kept_.is_lent = false;
  }

  at::Device device() const override { return kept_.stream.device(); }
  void queue(const std::function<void()>& work) override {
    const c10::cuda::CUDAStreamGuard on_stream(kept_.stream);
    // LibTorch's own thread for backward passes has no CUDA context at first, and prints a warning.
    c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
    work();
  }
  void launch(Pass pass, const KernelArguments& arguments) override {
    const c10::cuda::CUDAGuard on_card(device());
    C10_CUDA_CHECK(static_cast<cudaError_t>(launch_kernel(pass, arguments, kept_.stream.stream())));
  }
  void wait() override {
    done_.record(kept_.stream);
    done_.synchronize();
  }

 private:
  KeptStream& kept_;
  // Waiting for such an event leaves the core to the search.
  at::cuda::CUDAEvent done_{cudaEventBlockingSync | cudaEventDisableTiming};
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

std::unique_ptr<DeviceStream> gpu_stream(int card, StreamUse use) {
  return std::make_unique<GpuStream>(borrow_stream(static_cast<c10::DeviceIndex>(card), use));
}

}  // namespace tengen
