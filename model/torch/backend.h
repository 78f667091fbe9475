// Everything that Tengen does through LibTorch. No LibTorch type appears here, so only the files
// in this folder pay for compiling its headers. Each call runs on the calling thread alone.
#pragma once

#include <span>
#include <string>

#include "model/net.h"
#include "model/sample.h"

namespace tengen {

// Evaluates either kind of net in 32-bit floats, with LibTorch's own operations alone.
EvaluatorFactory torch_evaluators(const Net& net);

// The fastest evaluators for this net. Preparing it may use `threads` threads.
EvaluatorFactory fastest_evaluators(const Net& net, int threads);

// How a `lines` net is run. Both give the same result, but fused is several times faster.
enum class Operations : std::uint8_t { Fused, Plain };

// Fills `gradient`, which is as long as the net's weights, with the sum over the samples of the
// gradient of the weighted losses. For a batch-norm statistic, each sample's share is the net's
// value minus this batch's.
Losses sum_gradients(const Net& net, std::span<const Sample> samples, std::span<float> gradient,
                     Operations operations = Operations::Fused);

// Turns a matrix of `rows` rows into one with the same singular vectors and singular values near 1,
// by the Newton-Schulz iteration of Jordan et al., "Muon" (2024).
void orthogonalise(std::span<float> matrix, std::int64_t rows);

std::string torch_version();

}  // namespace tengen
