#include "model/cuda/steps.h"

namespace tengen {
namespace {

// So many blocks at a time on a multiprocessor hide each other's waits.
constexpr int kResidentBlocks = 4;

__global__ __launch_bounds__(kernel::kThreads,
                             kResidentBlocks) void forward(const KernelArguments arguments) {
  __shared__ kernel::Scratch scratch;
  kernel::Steps(arguments, blockIdx.x, scratch).forward();
}

__global__ __launch_bounds__(kernel::kThreads,
                             kResidentBlocks) void backward(const KernelArguments arguments) {
  __shared__ kernel::Scratch scratch;
  kernel::Steps(arguments, blockIdx.x, scratch).backward();
}

}  // namespace

int launch_kernel(Pass pass, const KernelArguments& arguments, void* stream) {
  const auto function = pass == Pass::Forward ? forward : backward;
  function<<<arguments.position_count, kernel::kThreads, 0, static_cast<cudaStream_t>(stream)>>>(
      arguments);
  return cudaGetLastError();
}

}  // namespace tengen
