// A `lines` net made ready for fast evaluation: its pattern perceptron is run once for every
// pattern, and everything that is done per point is turned into 16-bit integers. The scales come
// from worst-case bounds, so no position can overflow.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <vector>

#include "model/net.h"

namespace tengen {

struct DenseLayer {
  int inputs = 0;
  int outputs = 0;
  // [inputs][outputs]
  std::vector<float> weights;
  std::vector<float> bias;
};

struct BakedLines {
  BakedLines(const Net& net, int threads);

  int channels;
  // [pattern][straight, diagonal][channel]
  hwy::AlignedFreeUniquePtr<std::int16_t[]> patterns;  // NOLINT(modernize-avoid-c-arrays)
  // [phase][forbidden or not][channel]
  std::vector<std::int16_t> point_bias;
  // [self, straight neighbours, diagonal neighbours, bias][channel]; the weights are in Q15.
  std::vector<std::int16_t> mix;
  // By channel, what one step of a mixed feature is worth.
  std::vector<float> mixed_unit;
  // [channel / 2][hidden unit][channel % 2]
  std::vector<std::int16_t> policy_hidden;
  // By hidden unit, what one step of its sum is worth.
  std::vector<float> policy_unit;
  std::vector<float> policy_output;
  DenseLayer policy_context;
  DenseLayer value_first;
  DenseLayer value_second;
  DenseLayer value_output;
};

}  // namespace tengen
