// The parts of a pattern net, made ready for fast evaluation: its pattern perceptron is run once
// for every pattern, and all the rest is turned into 16-bit fixed point. The limits in plan.h are
// what make it fit.
#pragma once

#include <cstdint>
#include <vector>

#include "model/net.h"
#include "model/sites/plan.h"
#include "model/vectors/aligned.h"

namespace tengen {

// The bits after the binary point.
inline constexpr int kFeatureBits = 9;
// For weights that lie between -1 and 1.
inline constexpr int kFractionBits = 15;

using Shorts = Aligned<std::int16_t>;

// The tensor's entries, with so many bits after the binary point.
Shorts fixed_tensor(const Net& net, const std::string& name, int bits);

// Its weights have so few bits that no inputs can overflow a 32-bit sum.
struct BakedLinear {
  // If another layer's sums are added to its own, or its own to another's, both have the same bits.
  BakedLinear(const Net& net, const sites::Plan& plan, const std::string& layer);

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
  BakedOutput(const Net& net, const sites::Plan& plan, const std::string& layer);

  // What 1 in a sum stands for.
  float unit() const { return 1.0F / static_cast<float>(1 << (kFeatureBits + shift)); }

  int shift;
  Shorts weights;
  float bias;
};

// What every pattern net begins and ends with.
struct BakedSites {
  BakedSites(const Net& net, const sites::Plan& plan, int threads);

  int channels;
  // [pattern][features, and any gates][channel]
  Shorts patterns;
  Shorts forbidden;
  BakedLinear value_first;
  BakedLinear value_second;
  BakedOutput value_output;
};

}  // namespace tengen
