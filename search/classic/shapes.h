// What a stone would make along one line, and what the classic engines think that is worth.
#pragma once

#include <cstdint>
#include <vector>

#include "game/line.h"
#include "game/rules.h"

namespace tengen {

// The shapes are named as in five in a row; in general a four has one gap left, a three two, and so
// on. An open shape can grow at either end, and a wide one also has room to spare.
enum class Shape : std::uint8_t {
  Dead,
  One,
  OpenOne,
  WideOne,
  Two,
  OpenTwo,
  WideTwo,
  Three,
  OpenThree,
  WideThree,
  Four,
  OpenFour,
  Five,
};
inline constexpr int kShapes = 13;

// The shape that a stone on the empty `bit` would make.
Shape classify(const LineView& line, int bit);

// A point's shapes in the four directions, four bits each.
using ShapeCode = std::uint16_t;

class ShapeTables {
 public:
  explicit ShapeTables(const Rules& rules);

  // The same as classify, by table where the rules allow one.
  Shape shape(const LineView& line, int bit) const {
    if (mask_ == 0) return classify(line, bit);
    const int low = bit - reach_;
    return shapes_[line.exact ? 1 : 0]
                  [digits_[line.own >> low & mask_] * 2 + digits_[line.empty >> low & mask_]];
  }
  // The sum of the four shapes' weights, plus a bonus where the best two cross.
  int worth(ShapeCode code) const { return worth_[code]; }
  // The tempo weight, in quarters: the side to move uses its shapes first, so they count more.
  int initiative() const { return initiative_; }
  // How far along a line a stone can change shapes.
  int reach() const { return reach_; }

 private:
  void fill_shapes(const Rules& rules);

  int reach_;
  int initiative_ = 0;
  LineBits mask_ = 0;
  // Reads the bits round a point, without the point's own, as digits in base 3.
  std::vector<std::uint16_t> digits_;
  // The index is 1 where rows must be exact.
  std::array<std::vector<Shape>, 2> shapes_;
  std::vector<std::int16_t> worth_;
};

}  // namespace tengen
