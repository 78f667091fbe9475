// A plan is the only description of a net: its tensors, the steps that it computes, and its heads.
// Every back end compiles a plan, and refuses one that it cannot run. planner.h builds plans, and
// pairs.cpp, lines.cpp and resnet.cpp hold those of the three kinds.
#pragma once

#include <algorithm>

#include "model/plan/heads.h"
#include "model/plan/layout.h"
#include "model/plan/shape.h"

namespace tengen {

// These limits let a pattern net run in 16 bits. Its ReLU is clipped at kFeatureLimit, its table's
// entries and a Dot step's weights lie within that of zero, and its other weights within
// kWeightLimit.
inline constexpr float kFeatureLimit = 8;
inline constexpr float kWeightLimit = 4;
// A pattern net pools by a scaled sum and not a mean, so that the board's size does not matter.
inline constexpr int kPoolShift = 6;
inline constexpr float kPoolScale = 1.0F / (1 << kPoolShift);
inline constexpr float kDotScale = 0.25F;
// A resnet sees own stones, the opponent's, forbidden points, the phase, and a plane of ones.
inline constexpr int kInputPlanes = 5;
inline constexpr float kBatchNormEpsilon = 1e-5F;
// The sizes of a pattern net's input, which input/patterns.h and input/reader.h explain.
inline constexpr int kPatternInputs = 41;
inline constexpr int kPairClasses = 147;
inline constexpr int kNeighbourClasses = 2;

// A step's result has a row for each site or one row for the position. A resnet's sites are all
// points of the board.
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
  // Each feature's scaled sum (in a resnet, its mean) over the sites, and then each one's maximum.
  // Its input must not be negative.
  Pool,
  // A linear layer by NAME.weight, and by NAME.bias if there is one.
  Linear,
  // A linear layer with one output. It has a bias only if its input has one row.
  Output,
  // kDotScale times the dot product of each site's features with the context's row, which is
  // clipped to within kFeatureLimit of zero.
  Dot,
};

inline constexpr int kNoStep = -1;

struct Step {
  Operation operation;
  // The name of its tensor, or the prefix of its tensors' names.
  std::string name;
  int width;
  bool is_per_site;
  // The numbers of earlier steps. A Linear or Convolution step adds the residual's rows to its own,
  // and a Linear step adds the context's one row to each of its own.
  int input = kNoStep;
  int residual = kNoStep;
  int context = kNoStep;
  // Whether ReLU comes last.
  bool relu = false;

  // Whether it gives one number for each row, as a head needs.
  bool is_output() const { return operation == Operation::Output || operation == Operation::Dot; }
};

// A plan's first two heads, which are all that a search reads.
inline constexpr int kPolicyHead = 0;
inline constexpr int kValueHead = 1;

struct Plan {
  Layout layout;
  std::vector<Step> steps;
  std::vector<Head> heads;
  // Whether a pattern's entry in the table has a gate for each channel after its features.
  bool has_gates = false;

  bool reads_patterns() const { return steps.front().operation == Operation::Patterns; }
  // The most that ReLU gives.
  float relu_limit() const {
    return reads_patterns() ? kFeatureLimit : std::numeric_limits<float>::infinity();
  }
  // The last step that reads this one's result, or the number of steps if a head reads it.
  int last_reader(int step) const;
  // The same plan without the heads and steps that only training needs.
  Plan for_play() const;
};

// A shape that cannot be built is an InputError.
Plan plan_of(const NetShape& shape);
inline Layout layout_of(const NetShape& shape) { return plan_of(shape).layout; }

// Throws an InputError that says why `back_end` cannot run the step.
[[noreturn]] void refuse_step(std::string_view back_end, const Step& step, std::string_view why);

}  // namespace tengen
