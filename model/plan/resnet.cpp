// `resnet`, AlphaZero's residual tower. Its heads pool the board, so that it plays on any size.
#include "model/plan/planner.h"

namespace tengen {

Plan resnet_plan(const NetShape& shape, const Rules& rules) {
  constexpr int kValueUnits = 64;
  Planner net(shape, rules);
  int tower = net.convolution("stem", Planner::kInput, shape.channels);
  for (int block = 0; block < shape.blocks; ++block) {
    const std::string name = "block" + std::to_string(block);
    const int first = net.convolution(name + ".first", tower, shape.channels);
    tower = net.convolution(name + ".second", first, shape.channels, tower);
  }
  const int pooled = net.pool(tower);
  const int context = net.linear("policy.context", pooled, shape.channels, {.gain = 0.1F});
  const int hidden = net.linear("policy.hidden", tower, shape.channels,
                                {.gain = 0.7F,
                                 .has_bias = false,
                                 .context = context,
                                 .relu = true,
                                 .stored_before = "policy.context.weight"});
  const int logits = net.output("policy.output", hidden, 0.2F, policy_planes(rules));
  const int units = net.linear("value.first", pooled, kValueUnits, {.gain = 0.5F, .relu = true});
  const int value = net.output("value.output", units, 0.1F);
  return net.finish({policy_head(logits), value_head(value)});
}

}  // namespace tengen
