// What a `lines` net computes after its table of patterns, as a list of steps. Its tensors, its
// LibTorch definition and its fast gradients all follow from that list.
#pragma once

#include "model/layout.h"
#include "model/shape.h"

namespace tengen::lines {

// These limits let the net run in 16 bits. A pattern's features, a weight after the table and a
// neighbour's weight are within theirs of zero; every other feature is from zero to its limit.
inline constexpr float kPatternLimit = 8;
inline constexpr float kWeightLimit = 4;
inline constexpr float kNeighbourLimit = 1;
inline constexpr float kFeatureLimit = 8;
// Pooling scales the sum over the sites by a constant, so that the board's size does not matter.
inline constexpr int kPoolShift = 6;
inline constexpr float kPoolScale = 1.0F / (1 << kPoolShift);
// A head's width is a multiple of the longest vector of 16-bit numbers.
inline constexpr int kUnitMultiple = 32;

// The parts of a pattern's entry in the table.
inline constexpr std::ptrdiff_t kFeatures = 0;
inline constexpr std::ptrdiff_t kGates = 1;

inline std::string layer_name(int layer) { return "layer" + std::to_string(layer); }

enum class Operation : std::uint8_t {
  // The clipped sum of a site's four patterns' features, with the tensor if it is forbidden.
  Patterns,
  // A site's own features, its neighbours' by the tensor, and those of the other sites on its lines
  // through the gates of both.
  Mix,
  // The scaled sums over the sites, and then the maxima.
  Pool,
  // By the tensors NAME.weight and NAME.bias.
  Linear,
  // The same for a few results, with nothing added or clipped. The bias is optional.
  Output,
};

struct Step {
  static constexpr int kNone = -1;

  Operation operation;
  // Of its tensor or tensors.
  std::string name;
  // Its result has rows of this width: one for each site, or one for the position.
  int width;
  bool is_per_site;
  // These two are earlier steps.
  int input = kNone;
  // Its result is added to that of a Linear step, to every row if it has only one.
  int added = kNone;
  // To the range of a feature.
  bool clips = false;
};

struct Plan {
  Layout layout;
  std::vector<Step> steps;
  // The steps that give the policy's logits, and the value before its tanh.
  int logits = Step::kNone;
  int value = Step::kNone;

  // The step whose result the one of this name takes.
  const Step& input_of(std::string_view name) const;
};

// A shape that cannot be built is an InputError.
Plan plan_of(const NetShape& shape);

}  // namespace tengen::lines
