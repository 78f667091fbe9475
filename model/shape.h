// A net's kind and sizes. Nothing in them depends on the game.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

enum class NetKind : std::uint8_t { Lines, Resnet };
inline constexpr std::array<std::string_view, 2> kNetKindNames = {"lines", "resnet"};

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

  bool operator==(const NetShape& other) const;
};

// Settings, files and growth know a size from its entry here alone.
struct ShapeSize {
  std::string_view name;
  int NetShape::* member;
  // Nothing if every kind has it.
  std::optional<NetKind> kind;
  int least;
  int most;
  // Of net files. In earlier ones it has its default.
  int first_version;
  std::string_view help;
};

inline constexpr auto kShapeSizes = std::to_array<ShapeSize>(
    {{"channels", &NetShape::channels, std::nullopt, 1, kMaxChannels, 1,
      "Features per point; for `lines` a multiple of 16."},
     {"blocks", &NetShape::blocks, NetKind::Resnet, 1, 40, 1, "Residual blocks of a `resnet`."},
     {"layers", &NetShape::layers, NetKind::Lines, 0, 16, 1, "Mixing layers of a `lines` net."},
     {"pattern_units", &NetShape::pattern_units, NetKind::Lines, 16, kMaxUnits, 2,
      "Width of the perceptron that makes a `lines` net's table; it costs nothing in play."},
     {"policy_units", &NetShape::policy_units, NetKind::Lines, 32, kMaxUnits, 2,
      "Width of a `lines` net's policy head; a multiple of 32."},
     {"value_units", &NetShape::value_units, NetKind::Lines, 32, kMaxUnits, 2,
      "Width of a `lines` net's value head; a multiple of 32."}});

std::vector<ShapeSize> sizes_of(NetKind kind);

}  // namespace tengen
