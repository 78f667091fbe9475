// `lines`, the first release's net and the ladder's. Each layer mixes a site with its eight
// neighbours, and with the other sites on its four lines through the gates of both.
#include "model/plan/planner.h"

namespace tengen {

Plan lines_plan(const NetShape& shape) {
  Planner net(shape);
  int features = Planner::kInput;
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = "layer" + std::to_string(layer);
    features = net.linear(name, net.mix(name + ".neighbours", features), shape.channels,
                          {.gain = 0.3F, .residual = features, .relu = true});
  }
  const int pooled = net.pool(features);
  const int context = net.linear("policy.context", pooled, shape.policy_units, {.gain = 0.1F});
  const int hidden = net.linear(
      "policy.hidden", features, shape.policy_units,
      {.gain = 0.7F, .context = context, .relu = true, .stored_before = "policy.context.weight"});
  const int logits = net.output("policy.output", hidden, 0.5F);
  const int value = net.value_layers(
      net.linear("value.first", pooled, shape.value_units, {.gain = 0.7F, .relu = true}));
  return net.finish({policy_head(logits), value_head(value)});
}

}  // namespace tengen
