// All that needs CUDA's own headers. The build takes gpu.cpp or no_gpu.cpp, to suit its LibTorch.
// Only for use within model/.
#pragma once

#include "model/torch/definition.h"

namespace tengen {

bool has_cuda();

// The cards' names, in the order of CUDA's numbers. If there is none, that is an InputError that
// says why.
std::vector<std::string> gpu_names();

// Runs a resnet on a card, in bfloat16.
RunnerFactory gpu_runners(const Net& net, int card);

}  // namespace tengen
