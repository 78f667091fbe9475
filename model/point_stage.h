// The part of a `lines` net that is done for every point, in floats, with its derivative. As
// separate tensor operations it takes most of the learner's time in trips to memory; here a
// position stays in the cache from start to end.
#pragma once

#include <cstdint>
#include <memory>

#include "game/line.h"
#include "game/rules.h"

namespace tengen {

// Each point adds up this many rows of the table: its bias, and its four patterns.
inline constexpr int kRowsPerPoint = kDirections + 1;

// Weights or their gradients, laid out as in the net.
template <class Float>
struct PointTensors {
  // [row][channel]
  Float* table;
  Float* mix_weight;
  Float* mix_bias;
  Float* policy_hidden;
  Float* context_weight;
  Float* context_bias;
  Float* policy_output;
};

class PointStage {
 public:
  virtual ~PointStage() = default;

  // For one position. `rows` is [cell][kRowsPerPoint]. `pooled` gets the channels' means and then
  // their maxima, and `logits` one for each cell.
  virtual void forward(const std::int32_t* rows, float* pooled, float* logits) = 0;
  // Adds the position's share to `gradients`.
  virtual void backward(const std::int32_t* rows, const float* pooled_gradient,
                        const float* logit_gradient, const PointTensors<float>& gradients) = 0;
};

// The weights must outlive it, unchanged.
std::unique_ptr<PointStage> make_point_stage(const Rules& rules, int channels,
                                             const PointTensors<const float>& weights);

}  // namespace tengen
