// model/point_stage.h as a LibTorch operation.
#pragma once

#include "model/torch/modules.h"

namespace tengen {

struct PointInput {
  // [row, channel]
  at::Tensor table;
  // [position, y, x, kRowsPerPoint]
  at::Tensor rows;
};

struct PointOutput {
  // [position, 2 * channel]: the means, then the maxima.
  at::Tensor pooled;
  // [position, cell]
  at::Tensor logits;
};

PointOutput fused_point_stage(const Weights& weights, const PointInput& input);

}  // namespace tengen
