// Drives the kernels of model/cuda/, with LibTorch's memory and streams. On the CPU it drives their
// emulation. Only for use within model/.
#pragma once

#include "model/torch/backend.h"

namespace tengen {

// For both, has_kernels must hold of the net's plan.
EvaluatorFactory kernel_evaluators(const Net& net, const Device& device);
GradientSum kernel_gradients(const Net& net, const Device& device, ThreadPool& pool);

}  // namespace tengen
