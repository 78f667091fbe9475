// What a pattern net computes after its table of patterns, as a list of steps. Its tensors, its
// LibTorch definition and its fast gradients all follow from that list.
#pragma once

#include "model/layout.h"
#include "model/shape.h"

namespace tengen::sites {

// These limits let the net run in 16 bits. A pattern's features and a weight after the table are
// within theirs of zero; every other feature is from zero to its limit.
inline constexpr float kPatternLimit = 8;
inline constexpr float kWeightLimit = 4;
inline constexpr float kFeatureLimit = 8;
// Pooling scales the sum over the sites by a constant, so that the board's size does not matter.
inline constexpr int kPoolShift = 6;
inline constexpr float kPoolScale = 1.0F / (1 << kPoolShift);
// A Dot step clips its weights to a pattern's range, and scales them by this.
inline constexpr int kDotShift = 2;
inline constexpr float kDotScale = 1.0F / (1 << kDotShift);
// A perceptron's width is a multiple of the longest vector of 16-bit numbers.
inline constexpr int kUnitMultiple = 32;

// The parts of a pattern's entry in the table. Not every kind of net has gates.
inline constexpr std::ptrdiff_t kFeatures = 0;
inline constexpr std::ptrdiff_t kGates = 1;

inline std::string layer_name(int layer) { return "layer" + std::to_string(layer); }

enum class Operation : std::uint8_t {
  // The clipped sum of a site's four patterns' features, with the tensor if it is forbidden.
  Patterns,
  // Passes features between sites by the tensor, in the way of the net's kind.
  Mix,
  // The scaled sums over the sites, and then the maxima.
  Pool,
  // By the tensors NAME.weight and NAME.bias.
  Linear,
  // The same for one result, with nothing added or clipped. One for each site has no bias.
  Output,
  // For each site, the product of its features with the weights that its context gives.
  Dot,
};

struct Step {
  static constexpr int kNone = -1;

  Operation operation;
  // Of its tensor or tensors.
  std::string name;
  // Its result has rows of this width: one for each site, or one for the position.
  int width;
  bool is_per_site;
  // These three are earlier steps. A Linear step adds the residual's rows to its own, and the
  // context's one row to each.
  int input = kNone;
  int residual = kNone;
  int context = kNone;
  // To the range of a feature.
  bool clips = false;
};

struct Plan {
  Layout layout;
  bool has_gates;
  std::vector<Step> steps;
  // The steps that give the policy's logits, and the value before its tanh.
  int logits = Step::kNone;
  int value = Step::kNone;

  // The step whose result the one of this name takes.
  const Step& input_of(std::string_view name) const;
};

class Planner {
 public:
  // It begins with the perceptron that makes the table. A shape that cannot be built is an
  // InputError.
  Planner(const NetShape& shape, bool has_gates, Update matrices);

  LayoutBuilder tensors;

  // These return the step's number.
  int take(Step step);
  int take_clipped(Step step, int residual = Step::kNone, int context = Step::kNone);
  // The sites' first features.
  int take_patterns();
  int take_pool(int input);
  // Each site's logit, by weights that a layer makes from the position's `units`.
  int take_dot(const std::string& name, int features, int units);
  // The rest of the value's head, after its first units.
  int take_value(int units);

  // These add a step's tensors, and return the step. A new branch begins at zero when a net grows.
  Step linear(const std::string& name, int input, int width, float gain, bool is_branch = false);
  Step output(const std::string& name, int input, float gain);

  Plan finish(int logits, int value);

 private:
  int channels_;
  bool has_gates_;
  std::vector<Step> steps_;
};

}  // namespace tengen::sites
