// What the CUDA kernels read. They interpret a pattern net's plan, with one block of threads for
// each position, so a whole batch takes one launch forwards and one backwards.
#pragma once

#include <cstddef>

#include "model/plan/operation.h"

#ifdef __CUDACC__
#define TENGEN_HOST_AND_DEVICE __host__ __device__
#else
#define TENGEN_HOST_AND_DEVICE
#endif

namespace tengen {

// The kernels work on this many floats at once, so every width and offset is a multiple of it.
inline constexpr int kQuad = 4;
inline constexpr int kWidestKernelStep = 1024;
// A site's list of links has its length and then each pair that the site is in.
inline constexpr int kLinkSlots = 25;
inline constexpr int kNoWeights = -1;

// Where a step's result lies among a position's floats, or how many those are.
struct Extent {
  int per_position = 0;
  int per_site = 0;
};

struct KernelStep {
  Operation operation;
  bool is_per_site;
  bool relu;
  int width;
  int input;
  int residual;
  int context;
  // It is among the outputs for an Output or Dot step, and else among the features.
  Extent place;
  // The offsets of its tensors. `transposed` is a linear layer's weights as [input][output].
  int weights = kNoWeights;
  int transposed = kNoWeights;
  int bias = kNoWeights;
};

struct KernelPosition {
  int first_site;
  int sites;
  int first_pair;
};

// Where a result begins in a batch's array that has `size` floats for each position.
TENGEN_HOST_AND_DEVICE inline std::ptrdiff_t offset_of(Extent size, Extent place, int number,
                                                       KernelPosition position) {
  return std::ptrdiff_t{size.per_position} * number + place.per_position +
         std::ptrdiff_t{size.per_site} * position.first_site +
         std::ptrdiff_t{place.per_site} * position.sites;
}

struct KernelSite {
  std::uint16_t patterns[kQuad];  // NOLINT(*-avoid-c-arrays): std::array has no device code.
  // The pairs that are listed under this site, counted from the position's first.
  std::uint16_t first_pair;
  std::uint8_t pairs;
  bool is_forbidden;
};

struct alignas(4) KernelPair {
  std::uint16_t other;
  std::uint16_t type;
};

// The arrays that have a gradient, or their gradients.
struct KernelArrays {
  float* weights = nullptr;
  float* table = nullptr;
  float* features = nullptr;
  float* outputs = nullptr;
};

// All pointers are to the device's memory.
struct KernelArguments {
  const KernelStep* steps;
  int step_count;
  Extent features;
  Extent outputs;

  const KernelPosition* positions;
  int position_count;
  const KernelSite* sites;
  const KernelPair* pairs;
  KernelPair* links;

  KernelArrays values;
  // The backward pass follows a forward pass with the same arguments. It reads the outputs'
  // gradient, needs the features' to be zero, and adds to those of the weights and the table.
  KernelArrays gradients{};
};

enum class Pass : std::uint8_t { Forward, Backward };

// Queues a pass on a cudaStream_t, and returns a cudaError_t. Only a build with CUDA has it.
int launch_kernel(Pass pass, const KernelArguments& arguments, void* stream);

// Runs the same code on the calling thread, so that it is tested where there is no GPU.
void emulate_kernel(Pass pass, const KernelArguments& arguments);

}  // namespace tengen
