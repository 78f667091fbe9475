// `pairs`, the default net. Each layer mixes the sites that could be in one row. Every layer but
// the first also sees the pooled board.
#include "model/plan/planner.h"

namespace tengen {

Plan pairs_plan(const NetShape& shape) {
  Planner net(shape);
  int features = Planner::kInput;
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = "layer" + std::to_string(layer);
    const int mixed = net.mix(name + ".pairs", features);
    // Pooled features are large, and at the full rate they would drown the sites' own.
    const int context = layer == 0 ? kNoStep
                                   : net.linear(name + ".context", net.pool(features),
                                                shape.channels, {.gain = 0.1F, .rate = 0.15F});
    features = net.linear(name, mixed, shape.channels,
                          {.gain = 0.3F, .residual = features, .context = context, .relu = true});
  }
  const int units = net.linear("value.first", net.pool(features), shape.value_units,
                               {.gain = 0.7F, .relu = true});
  // Policy weights that depend on the position are an idea from Rapfi (arXiv 2503.13178).
  const int logits = net.dot("policy.weights", features, units);
  const int value = net.value_layers(units);
  return net.finish({policy_head(logits), value_head(value)});
}

}  // namespace tengen
