// A net's kind and sizes. Nothing in them depends on the game, though a plan may.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

enum class NetKind : std::uint8_t { Lines, Resnet, Pairs, Cells };
inline constexpr std::array<std::string_view, 4> kNetKindNames = {"lines", "resnet", "pairs",
                                                                  "cells"};
constexpr std::string_view name_of(NetKind kind) { return kNetKindNames[static_cast<int>(kind)]; }

// A set of kinds, with a bit for each.
constexpr unsigned kinds(std::same_as<NetKind> auto... each) {
  return ((1U << static_cast<unsigned>(each)) | ...);
}
inline constexpr unsigned kPatternKinds = kinds(NetKind::Lines, NetKind::Pairs);
inline constexpr unsigned kFastKinds = kPatternKinds | kinds(NetKind::Cells);

// Vector code needs rows of features that are a multiple of this long.
inline constexpr int kRowMultiple = 16;
inline constexpr int kMaxChannels = 256;
inline constexpr int kMaxUnits = 256;

// A kind ignores the sizes that are not its own.
struct NetShape {
  NetKind kind = NetKind::Lines;
  int channels = 32;
  int blocks = 4;
  int layers = 1;
  int pattern_units = 64;
  int policy_units = 32;
  int value_units = 64;
  int sites = 48;

  bool operator==(const NetShape& other) const;
};

// Settings, files and growth all follow from a size's entry in kShapeSizes.
struct ShapeSize {
  std::string_view name;
  int NetShape::* member;
  // The kinds of net that have it.
  unsigned kinds;
  int least;
  int most;
  // The first version of net files that stores it. In earlier ones it has its default.
  int first_version;
  std::string_view help;
  // Whether a net can get more of it and still compute the same.
  bool grows = true;
};

inline constexpr auto kShapeSizes = std::to_array<ShapeSize>(
    {{"channels", &NetShape::channels, kFastKinds | kinds(NetKind::Resnet), 1, kMaxChannels, 1,
      "The number of features of each point. Any net but a `resnet` needs a multiple of 16."},
     {"blocks", &NetShape::blocks, kinds(NetKind::Resnet), 1, 40, 1,
      "The number of residual blocks of a `resnet`."},
     {"layers", &NetShape::layers, kFastKinds, 0, 16, 1,
      "The number of layers of any net but a `resnet`."},
     {"pattern_units", &NetShape::pattern_units, kPatternKinds, 32, kMaxUnits, 2,
      "The width of the perceptron that makes a pattern net's table, a multiple of 32. It costs "
      "nothing in play."},
     {"policy_units", &NetShape::policy_units, kinds(NetKind::Lines), 32, kMaxUnits, 2,
      "The width of a `lines` net's policy head, a multiple of 32."},
     {"value_units", &NetShape::value_units, kFastKinds, 32, kMaxUnits, 2,
      "The width of the value head of any net but a `resnet`, a multiple of 32."},
     {"sites", &NetShape::sites, kinds(NetKind::Pairs), 8, 484, 2,
      "The number of empty points that a `pairs` net looks at. It takes those in the most "
      "promising rows.",
      false}});

std::vector<ShapeSize> sizes_of(NetKind kind);

// The size that counts the layers of this kind of net.
constexpr int NetShape::* depth_of(NetKind kind) {
  return kind == NetKind::Resnet ? &NetShape::blocks : &NetShape::layers;
}

// Such as "lines 1x32", "resnet 4x32" or "lines 3x32 value_units=128".
std::string to_string(const NetShape& shape);

}  // namespace tengen
