// A `lines` net made ready for fast evaluation: its pattern perceptron is run once for every
// pattern, and all the rest is turned into 16-bit fixed point. The limits in model/architecture.h
// are what make it fit.
#pragma once

#include <cstdint>
#include <vector>

#include "model/aligned.h"
#include "model/net.h"

namespace tengen {

// The bits after the binary point.
inline constexpr int kFeatureBits = 9;
inline constexpr int kWeightBits = 12;
// For gates and the neighbours' weights, which lie between -1 and 1.
inline constexpr int kFractionBits = 15;

using Shorts = Aligned<std::int16_t>;

// Even and odd outputs are apart, so that their 32-bit sums interleave into 16-bit results.
struct BakedLinear {
  BakedLinear(const Net& net, const std::string& layer);

  int inputs;
  int outputs;
  // [input / 2][output % 2][output / 2][input % 2]
  Shorts weights;
  // [output % 2][output / 2], with the bits of a feature times a weight.
  std::vector<std::int32_t> bias;
};

struct BakedLines {
  struct Layer {
    // [straight, diagonal][channel]
    Shorts neighbours;
    BakedLinear linear;
  };

  BakedLines(const Net& net, int threads);

  int channels;
  // [pattern][features, gates][channel]
  Shorts patterns;
  Shorts forbidden;
  std::vector<Layer> layers;
  BakedLinear policy_context;
  BakedLinear policy_hidden;
  Shorts policy_output;
  BakedLinear value_first;
  BakedLinear value_second;
  Shorts value_output;
  float value_bias;
};

}  // namespace tengen
