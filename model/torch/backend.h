// Runs and trains nets through LibTorch. No LibTorch type appears here, so only this folder
// pays for compiling its headers. On the CPU, each call keeps to the calling thread.
#pragma once

#include <span>

#include "model/cpu/evaluators.h"
#include "model/torch/device.h"
#include "support/thread_pool.h"

namespace tengen {

// The type of a resnet's convolutions, which a GPU runs in bfloat16. All else is in float32.
enum class FloatType : std::uint8_t { Float32, Bfloat16 };

// Whether the net plays on the GPU even with few leaves at a time. With so few, a pattern net is
// done on the cores before they would reach the GPU.
bool plays_on_gpu(const NetShape& shape, const Device& device);

// The fastest evaluators for large batches of this net. Preparing it may use `threads` threads.
EvaluatorFactory fastest_evaluators(const Net& net, int threads, const Device& device = {});

// The same for players, which have few leaves each: on a GPU they share their batches.
EvaluatorFactory player_evaluators(const Net& net, int threads, const Device& device);

// Any kind of net as it is defined, on the CPU. The faster ways are measured against this.
EvaluatorFactory plain_evaluators(const Net& net);

// A net as a GPU runs it. The device may also be the CPU, where that can always be tested.
EvaluatorFactory gpu_evaluators(const Net& net, const Device& device,
                                FloatType type = FloatType::Bfloat16);

// Fills `gradient`, which is as long as the net's weights, with the sum over the samples of the
// gradient of the weighted losses. For a batch-norm statistic, each sample's share is the net's
// value minus this batch's. Returns the sum of each head's losses.
std::vector<double> sum_gradients(const Net& net, std::span<const Sample> samples,
                                  std::span<float> gradient);

using GradientSum = std::function<decltype(sum_gradients)>;

// The same as a GPU does it, for nets with this one's plan. The device may also be the CPU. The
// pool's threads prepare the batches, and must outlive the result.
GradientSum gpu_gradients(const Net& start, const Device& device, ThreadPool& pool);

// The same by LibTorch's own operations alone, on the CPU.
std::vector<double> sum_gradients_plainly(const Net& net, std::span<const Sample> samples,
                                          std::span<float> gradient);

// About how much memory sum_gradients takes on a CPU for each sample.
std::size_t bytes_per_sample(const NetShape& shape, const Rules& rules);

}  // namespace tengen
