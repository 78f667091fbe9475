// A `lines` net made ready for fast evaluation: its pattern perceptron is run once for every
// pattern, and all the rest is turned into 16-bit fixed point. The limits in plan.h are what make
// it fit.
#pragma once

#include <cstdint>
#include <vector>

#include "model/lines/plan.h"
#include "model/net.h"
#include "model/vectors/aligned.h"

namespace tengen {

// The bits after the binary point.
inline constexpr int kFeatureBits = 9;
// For gates and the neighbours' weights, which lie between -1 and 1.
inline constexpr int kFractionBits = 15;

using Shorts = Aligned<std::int16_t>;

// Its weights have so few bits that no inputs can overflow a 32-bit sum.
struct BakedLinear {
  // The sums of the layer `added_to` it, if there is one, must fit as well.
  BakedLinear(const Net& net, const std::string& layer, const std::string& added_to = "");

  int inputs;
  int outputs;
  // From a sum to a feature.
  int shift;
  // [output][input]
  std::vector<std::int16_t> weights;
  // With the bits of a sum.
  std::vector<std::int32_t> bias;
};

// A head's last layer, with as few bits.
struct BakedOutput {
  BakedOutput(const Net& net, const std::string& layer);

  // What 1 in a sum stands for.
  float unit() const { return 1.0F / static_cast<float>(1 << (kFeatureBits + shift)); }

  int shift;
  Shorts weights;
  float bias;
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
  BakedOutput policy_output;
  BakedLinear value_first;
  BakedLinear value_second;
  BakedOutput value_output;
};

}  // namespace tengen
