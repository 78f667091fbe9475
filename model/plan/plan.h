// A plan is the only description of a net: its tensors, the steps that it computes, and its heads.
// Every back end compiles a plan, and refuses one that it cannot run. planner.h builds plans, and
// pairs.cpp, lines.cpp, cells.cpp and resnet.cpp hold those of the four kinds.
#pragma once

#include <algorithm>

#include "model/plan/cell_table.h"
#include "model/plan/heads.h"
#include "model/plan/layout.h"
#include "model/plan/operation.h"
#include "model/plan/shape.h"

namespace tengen {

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

  // Whether a head can read it. Its result is [plane][row], and its width counts those planes.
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
  // These are the game's. A pass has no output of its own: its logit is always 0, and the net
  // raises or lowers all the others instead.
  bool has_pass = false;
  bool moves_pieces = false;

  bool is_resnet() const { return steps.front().operation == Operation::Planes; }
  bool reads_patterns() const { return steps.front().operation == Operation::Patterns; }
  // The most that ReLU gives.
  float relu_limit() const {
    return is_resnet() ? std::numeric_limits<float>::infinity() : kFeatureLimit;
  }
  // What a Pool step multiplies its sums by, so that a net plays alike on boards of any size. A
  // pattern net's sites do not grow with the board, but the other nets need a mean.
  float pool_scale(const Rules& rules) const {
    return reads_patterns() ? kPoolScale : 1.0F / static_cast<float>(rules.area());
  }
  // The last step that reads this one's result, or the number of steps if a head reads it.
  int last_reader(int step) const;
  // The same plan without the heads and steps that only training needs.
  Plan for_play() const;
};

// A shape that cannot be built is an InputError. A plan is the same for any size of board.
Plan plan_of(const NetShape& shape, const Rules& rules = {});
inline Layout layout_of(const NetShape& shape, const Rules& rules = {}) {
  return plan_of(shape, rules).layout;
}

// Where a back end keeps one head's numbers for a sample.
struct HeadArrays {
  const float* outputs;
  float* gradient;
};

// Adds a sample's losses to `losses`, and the gradient of their weighted sum to each head's.
void learn_heads(const Plan& plan, const Sample& sample, std::span<const Point> sites,
                 std::span<const HeadArrays> arrays, std::span<double> losses);
// The same where all heads share two arrays. `offset_of` is asked, for each head in turn, where its
// outputs begin in them.
void learn_heads(const Plan& plan, const Sample& sample, const PointSet& sites,
                 const std::function<std::size_t(const Head&)>& offset_of, const float* outputs,
                 float* gradient, std::span<double> losses);

// Throws an InputError that says why `back_end` cannot run the step.
[[noreturn]] void refuse_step(std::string_view back_end, const Step& step, std::string_view why);

}  // namespace tengen
