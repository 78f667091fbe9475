// The two kinds of net, as lists of named tensors. No tensor depends on the board's size.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.h"

namespace tengen {

enum class NetKind : std::uint8_t { Lines, Resnet };
inline constexpr std::array<std::string_view, 2> kNetKindNames = {"lines", "resnet"};

inline constexpr int kMaxChannels = 256;
inline constexpr int kMaxBlocks = 40;

struct NetShape {
  NetKind kind = NetKind::Lines;
  int channels = 32;
  // Only a resnet has blocks.
  int blocks = 4;
};

// Such as "lines 32" or "resnet 4x32".
std::string to_string(const NetShape& shape);

namespace lines {
inline constexpr int kChannelMultiple = 16;
inline constexpr int kPatternFirst = 96;
inline constexpr int kPatternSecond = 64;
// A pattern's channels are clamped to this size, so that a table of them fits in 16 bits.
inline constexpr float kPatternLimit = 4;
inline constexpr int kPolicyHidden = 16;
inline constexpr int kValueFirst = 64;
inline constexpr int kValueSecond = 32;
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
Layout layout_of(const NetShape& shape, const Rules& rules);

}  // namespace tengen
