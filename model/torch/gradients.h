// The two parts of learning that work on tensors, wherever those are. Only for use within model/.
#pragma once

#include "model/torch/modules.h"

namespace tengen {

struct Gradient {
  // As sum_gradients fills it in.
  at::Tensor sum;
  // The policy's and the value's.
  at::Tensor losses;
};

// At `weights`, a flat list that stands in for the net's own. On a GPU it returns before the work
// is done.
Gradient gradient_at(const at::Tensor& weights, const Net& net, std::span<const Sample> samples,
                     Precision precision);

// What orthogonalise makes of each of [matrix, row, column].
at::Tensor orthogonalised(const at::Tensor& matrices);

}  // namespace tengen
