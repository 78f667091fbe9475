// All that needs CUDA's own headers. The build takes gpu.cpp and gpu_graphs.cpp, or no_gpu.cpp, to
// suit its LibTorch. Only for use within model/.
#pragma once

#include "model/torch/definition.h"
#include "model/torch/stream.h"

namespace tengen {

bool has_cuda();

// The cards' names, in the order of CUDA's numbers. If there is none, that is an InputError that
// says why.
std::vector<std::string> gpu_names();

// No other stream that is open has the same CUDA stream.
std::unique_ptr<DeviceStream> gpu_stream(int card, StreamUse use);

// Runs a resnet on a card, in bfloat16.
RunnerFactory gpu_runners(const Net& net, int card);

}  // namespace tengen
