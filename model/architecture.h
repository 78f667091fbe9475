// The two kinds of net, as lists of named tensors. No tensor depends on the game.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

enum class NetKind : std::uint8_t { Lines, Resnet };
inline constexpr std::array<std::string_view, 2> kNetKindNames = {"lines", "resnet"};

inline constexpr int kMaxChannels = 256;
inline constexpr int kMaxBlocks = 40;
inline constexpr int kMaxLayers = 16;
// Only training that has diverged gets near this. Beyond it, baking a table could overflow.
inline constexpr float kLargestWeight = 1e9F;

struct NetShape {
  NetKind kind = NetKind::Lines;
  int channels = 32;
  // Only a resnet has blocks.
  int blocks = 4;
  // Only a `lines` net has layers.
  int layers = 1;
};

// Such as "lines 1x32" or "resnet 4x32".
std::string to_string(const NetShape& shape);

namespace lines {
inline constexpr int kChannelMultiple = 16;
inline constexpr int kPatternFirst = 96;
inline constexpr int kPatternSecond = 64;
inline constexpr int kPolicyHidden = 32;
inline constexpr int kValueFirst = 64;
inline constexpr int kValueSecond = 32;
// These limits let the net run in 16 bits. A pattern's features, a weight after the table and a
// neighbour's weight are within theirs of zero; every other feature is from zero to its limit.
inline constexpr float kPatternLimit = 8;
inline constexpr float kWeightLimit = 4;
inline constexpr float kNeighbourLimit = 1;
inline constexpr float kFeatureLimit = 8;
// Pooling scales the sum over the sites by a constant, so that the board's size does not matter.
inline constexpr int kPoolShift = 6;
inline constexpr float kPoolScale = 1.0F / (1 << kPoolShift);

inline std::string layer_name(int layer) { return "layer" + std::to_string(layer); }
}  // namespace lines

namespace resnet {
// Own stones, the opponent's, forbidden points, the phase, and ones that mark the board.
inline constexpr int kInputPlanes = 5;
inline constexpr int kValueHidden = 64;
inline constexpr float kNormEpsilon = 1e-5F;
}  // namespace resnet

struct TensorSpec {
  std::string name;
  // A layer's weights are [outputs, inputs, ...], as in PyTorch.
  std::vector<std::int64_t> shape;
  // A new net draws each entry uniformly from within `spread` of `centre`.
  float centre = 0;
  float spread = 0;
  // Training keeps each entry within this of zero.
  float limit = std::numeric_limits<float>::infinity();
  // Whether it maps hidden features to others, which decides how the optimizer moves it.
  bool is_hidden_matrix = false;
  // Where it lies in the net's flat list of weights.
  std::size_t offset = 0;
  std::size_t size = 0;
};

struct Layout {
  std::vector<TensorSpec> tensors;
  // The weights that gradients train come first; the rest are batch-norm statistics.
  std::size_t trained_size = 0;
  std::size_t size = 0;

  const TensorSpec& operator[](std::string_view name) const;
};

// A shape that cannot be built is an InputError.
Layout layout_of(const NetShape& shape);

}  // namespace tengen
