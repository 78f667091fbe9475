// What a net's evaluators on a CPU share: the part of the plan that play needs, the table of
// patterns, and the weights in the forms that the steps read.
#pragma once

#include <map>

#include "model/cpu/aligned.h"
#include "model/cpu/evaluators.h"

namespace tengen {

// The bits after the binary point. With these, 16 bits saturate at a feature's limit.
inline constexpr int kFeatureBits = 12;
static_assert(kFeatureLimit * (1 << kFeatureBits) == 32'768);
inline constexpr int kMixtureBits = 11;
// A net with no more mixtures than this amplifies errors so little that they get a bit fewer.
inline constexpr int kMostShallowMixtures = 4;
// A mixture that overflows is made again with a bit fewer. Errors grow most in deep nets and in
// positions with many overflows, so a position is evaluated in floats instead if its overflows
// times the net's mixtures come to more than the budget.
inline constexpr int kMostDroppedBits = 2;
inline constexpr int kOverflowBudget = 24;
// A `cells` net's sums cannot overflow: its entries have these bits, and its mixtures the fewest.
inline constexpr int kCellEntryBits = 10;
static_assert(kRowsOfACell * kCellEntryLimit * (1 << kCellEntryBits) < INT16_MAX);
static_assert((1 + kNeighboursOfACell * kNeighbourWeightLimit) * kFeatureLimit *
                  (1 << (kMixtureBits - kMostDroppedBits)) <
              INT16_MAX);
// A linear layer's outputs have their own numbers of bits, which differ by at most this.
inline constexpr int kWeightBitsSpread = 3;
inline constexpr std::string_view kQuantisedBackEnd = "quantised play";

// In Winograd's convolution, the sides of a tile of outputs and of the patch of inputs around it.
inline constexpr int kTileSide = 4;
inline constexpr int kPatchSide = kTileSide + 2;
inline constexpr int kPatchArea = kPatchSide * kPatchSide;

inline int table_width(const Plan& plan) {
  return plan.steps.front().width * (plan.has_gates ? 2 : 1);
}

// A pattern net's perceptron for every pattern: [pattern][features, and then any gates].
std::vector<float> pattern_table(const Net& net, int threads);

// Rounds to so many bits after the binary point, and saturates.
std::int16_t to_fixed(float value, int bits);

struct PreparedNet {
  // Batch norm is folded into it.
  struct Convolution {
    // [place in a patch][input][output]
    Aligned<float> weights;
    Aligned<float> bias;
  };
  struct Quantised {
    Shorts values;
    // For a linear layer, the bits after the binary point of each output's weights.
    std::vector<int> bits{};
  };

  // A plan that cannot run at this precision is an InputError. Weights that are to be quantised
  // must be within their limits.
  PreparedNet(const Net& original, Precision precision, int threads);

  Net net;
  std::vector<float> table;
  Shorts quantised_table{1};
  // By their steps' names.
  std::map<std::string, Convolution> convolutions;
  // It is empty if the net plays in floats.
  std::map<std::string, Quantised> quantised;
};

}  // namespace tengen
