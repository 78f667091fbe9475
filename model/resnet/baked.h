// A resnet made ready for a CPU. Batch-norm is folded into the convolutions, and those are in
// Winograd's form F(4x4, 3x3), which takes a quarter of the multiplications (Lavin and Gray, "Fast
// Algorithms for Convolutional Neural Networks", 2016).
#pragma once

#include <vector>

#include "model/net.h"
#include "model/resnet/architecture.h"
#include "model/vectors/aligned.h"

namespace tengen {

// The sides of a tile of outputs, and of the patch of inputs around it.
inline constexpr int kTileSide = 4;
inline constexpr int kPatchSide = kTileSide + 2;
inline constexpr int kPatchArea = kPatchSide * kPatchSide;

// Channels are filled up with zeros to a whole number of vectors.
inline int padded_channels(int channels) {
  return (channels + kRowMultiple - 1) / kRowMultiple * kRowMultiple;
}

struct BakedResnet {
  struct Layer {
    int inputs;
    int outputs;
    // [input][output]; a convolution has one such matrix for each place of a patch.
    Aligned<float> weights;
    Aligned<float> bias;
  };

  explicit BakedResnet(const Net& net);

  // With the padding.
  int channels;
  // The stem, and then two for each block.
  std::vector<Layer> convolutions;
  Layer policy_hidden;
  // These two take the channels' means and then their maxima.
  Layer policy_context;
  Layer value_first;
  // These two are read as one row.
  Layer policy_output;
  Layer value_output;
};

}  // namespace tengen
