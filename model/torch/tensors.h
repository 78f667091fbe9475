// Moves numbers and nets into LibTorch's tensors and back. Only for use within model/.
#pragma once

#include <ATen/core/Tensor.h>

#include <map>

#include "model/torch/backend.h"

namespace tengen {

using Weights = std::map<std::string, at::Tensor>;

// Keeps LibTorch from starting a pool of threads behind the calling one.
void use_this_thread_only();

at::ScalarType torch_type(FloatType type);

// These two copy between the host's floats and a tensor on any device.
at::Tensor tensor_of(std::span<const float> values, at::Device device = at::kCPU);
void copy_to(std::span<float> values, const at::Tensor& tensor);

// A copy of the net's tensors.
Weights weights_of(const Net& net, at::Device device = at::kCPU);

}  // namespace tengen
