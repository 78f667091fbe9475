// The kinds of step, and the constants of their arithmetic. CUDA's compiler reads this file too.
#pragma once

#include <cstdint>

namespace tengen {

// These limits let any net but a resnet run in 16 bits. Its ReLU is clipped at kFeatureLimit, its
// table's entries and a Dot step's weights lie within that of zero, and its other weights within
// kWeightLimit.
inline constexpr float kFeatureLimit = 8;
inline constexpr float kWeightLimit = 4;
// The scale of a pattern net's pooled sums.
inline constexpr int kPoolShift = 6;
inline constexpr float kPoolScale = 1.0F / (1 << kPoolShift);
inline constexpr float kDotScale = 0.25F;
// A resnet sees own stones, the opponent's, forbidden points, the phase, a plane of ones, and
// then any planes of the game's own.
inline constexpr int kInputPlanes = 5;
inline constexpr float kBatchNormEpsilon = 1e-5F;
// The sizes of a pattern net's input, which input/patterns.h and input/reader.h explain.
inline constexpr int kPatternInputs = 41;
inline constexpr int kPairClasses = 147;
inline constexpr int kNeighbourClasses = 2;
// The same for a `cells` net, and input/cells.h. With these limits, none of its sums overflows.
inline constexpr int kRowsOfACell = 10;
inline constexpr int kNeighboursOfACell = 8;
inline constexpr float kCellEntryLimit = 3;
inline constexpr float kNeighbourWeightLimit = 0.87F;

// A step's result has a row for each site or one row for the position. The sites of a resnet and of
// a `cells` net are all points of the board.
enum class Operation : std::uint8_t {
  // The input of a resnet.
  Planes,
  // A 3x3 convolution by NAME.weight, and batch norm by NAME.scale, .shift, .mean and .variance.
  Convolution,
  // The input of a pattern net: the sum of the table's entries for a site's four patterns, plus the
  // tensor NAME if the site is forbidden. The perceptron `pattern.*` makes the table.
  Patterns,
  // A site's features plus those of each site that it is paired with, weighted by the row of the
  // tensor NAME for the pair's class. With gates it adds the gated sums along the site's lines.
  Mix,
  // The input of a `cells` net: the sum of a site's ten rows of the tensor NAME.
  Cells,
  // A site's features plus its eight neighbours', each weighted by its class's row of NAME.
  Neighbours,
  // Each feature's mean (in a pattern net, its scaled sum) over the sites, and then each one's
  // maximum. Its input must not be negative.
  Pool,
  // A linear layer by NAME.weight, and by NAME.bias if there is one.
  Linear,
  // A linear layer with one output, or one for each plane of the policy. It has a bias only if its
  // input has one row.
  Output,
  // kDotScale times the dot product of each site's features with the context's row, which is
  // clipped to within kFeatureLimit of zero. For several planes, that row is [feature][plane].
  Dot,
};

inline constexpr int kNoStep = -1;

}  // namespace tengen
