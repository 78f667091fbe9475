// The weights of a `lines` net in 16-bit fixed point.
#pragma once

#include "model/cpu/aligned.h"
#include "model/net.h"

namespace tengen::lines {

// The bits after the binary point, of a feature and of a weight between -1 and 1.
inline constexpr int kFeatureBits = 9;
inline constexpr int kFractionBits = 15;

// Its weights have so few bits that no inputs can overflow a 32-bit sum.
struct Linear {
  int inputs = 0;
  int outputs = 0;
  // The shift from a sum to a feature.
  int shift = 0;
  // [output][input]
  std::vector<std::int16_t> weights;
  // It has the bits of a sum.
  std::vector<std::int32_t> bias;
};

// A head's last layer.
struct Output {
  // What 1 in a sum stands for.
  float unit = 0;
  Shorts weights{1};
  float bias = 0;
};

struct Weights {
  struct Layer {
    // [straight, diagonal][channel]
    Shorts neighbours;
    Linear linear;
  };

  Weights(const Net& net, int threads);

  int channels;
  // [pattern][features, gates][channel]
  Shorts patterns{1};
  Shorts forbidden{1};
  std::vector<Layer> layers;
  Linear policy_context;
  Linear policy_hidden;
  Output policy_output;
  Linear value_first;
  Linear value_second;
  Output value_output;
};

}  // namespace tengen::lines
