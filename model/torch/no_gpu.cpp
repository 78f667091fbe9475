#include "model/torch/gpu.h"
#include "support/error.h"

namespace tengen {
namespace {

[[noreturn]] void refuse_gpu() {
  throw InputError(
      "no GPU can be used: this Tengen was built with a LibTorch that has no CUDA; build it with "
      "TENGEN_CUDA=1 scripts/run");
}

}  // namespace

bool has_cuda() { return false; }

std::vector<std::string> gpu_names() { refuse_gpu(); }

std::unique_ptr<DeviceStream> gpu_stream(int /*card*/, StreamUse /*use*/) { refuse_gpu(); }

RunnerFactory gpu_runners(const Net& /*net*/, int /*card*/) { refuse_gpu(); }

}  // namespace tengen
