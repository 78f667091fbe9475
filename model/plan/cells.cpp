// `cells`, the fast net for any game. Every point is a site, and each layer mixes it with its eight
// neighbours. Every other layer also sees the pooled board.
#include "model/plan/planner.h"

namespace tengen {

Plan cells_plan(const NetShape& shape, const Rules& rules) {
  Planner net(shape, rules);
  int features = Planner::kInput;
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = "layer" + std::to_string(layer);
    const int mixed = net.neighbours(name + ".neighbours", features);
    LayerOptions options{.gain = 0.3F, .residual = features, .relu = true};
    if (layer % 2 == 1) {
      options.context = net.linear(name + ".context", net.pool(features), shape.channels,
                                   {.gain = 0.1F, .rate = 0.15F});
    }
    features = net.linear(name, mixed, shape.channels, options);
  }
  const int units = net.linear("value.first", net.pool(features), shape.value_units,
                               {.gain = 0.7F, .relu = true});
  const int logits = net.dot("policy.weights", features, units, policy_planes(rules));
  std::vector heads = {policy_head(logits), value_head(net.value_layers(units))};
  if (rules.has_mechanics())
    heads.push_back(ownership_head(net.output("ownership.output", features, 0.1F)));
  return net.finish(heads);
}

}  // namespace tengen
