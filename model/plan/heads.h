// A head is an output that a net learns. Its gradient, its metrics and its place in an exported
// model all follow from its entry in the plan. Every back end learns by these targets and losses.
#pragma once

#include <span>
#include <string>

#include "model/plan/sample.h"

namespace tengen {

// The target of an output that the sample says nothing about.
inline constexpr float kNoTarget = -1e30F;

struct Head {
  // Sets the outputs' targets, which begin as kNoTarget: one for each of `sites`, or one for the
  // position if the head has one row. The policy's `sites` are moves.
  using Target = void (*)(const Sample&, std::span<const Point> sites, std::span<float> targets);
  // Returns the loss, and sets its derivative by each output that has a target.
  using Loss = double (*)(std::span<const float> outputs, std::span<const float> targets,
                          std::span<float> gradient);

  std::string name;
  // The step that gives its outputs, an Output or a Dot.
  int step = 0;
  Target target = nullptr;
  Loss loss = nullptr;
  float weight = 1;

  // Returns the sample's loss, and adds to `gradient` that of the loss times both weights.
  double learn(const Sample& sample, float sample_weight, std::span<const Point> sites,
               std::span<const float> outputs, std::span<float> gradient) const;
};

// The cross-entropy, in nats, of the outputs' softmax with targets that are probabilities.
double softmax_loss(std::span<const float> outputs, std::span<const float> targets,
                    std::span<float> gradient);
// The binary cross-entropy, in nats, of each output's tanh with its target from -1 to 1.
double tanh_loss(std::span<const float> outputs, std::span<const float> targets,
                 std::span<float> gradient);

// The policy ignores moves that are no sites. If it has no others, the sample does not train it.
Head policy_head(int logits);
// The sample's weight in the policy loss, given the net's own value for it. The weight is largest
// where the next moves went much better than that, so the policy learns the moves that the value
// overlooks. This is KataGo's optimistic policy.
float policy_weight(const Sample& sample, float value);
// The value is the tanh of the step's result.
Head value_head(int step);
// Whose each point will be when the game ends: 1 for the side to move, and -1 for the opponent. It
// says far more about a game than its result does (Wu, 2019).
Head ownership_head(int step);

struct HeadLoss {
  std::string head;
  double loss = 0;
};
// One for each head, in the plan's order.
using Losses = std::vector<HeadLoss>;

}  // namespace tengen
