#include "model/lines/plan.h"

namespace tengen::lines {

// The order of the tensors is that of a run's stored state, and so must stay.
sites::Plan plan_of(const NetShape& shape) {
  const int channels = shape.channels;
  sites::Planner net(shape, true, Update::Muon);
  int features = net.take_patterns();
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = sites::layer_name(layer);
    net.tensors.add(name + ".neighbours", {2, channels}, 0, 0.09F).limit = kNeighbourLimit;
    const int mixed =
        net.take({sites::Operation::Mix, name + ".neighbours", channels, true, features});
    features = net.take_clipped(net.linear(name, mixed, channels, 0.3F, true), features);
  }
  const int pooled = net.take_pool(features);
  const sites::Step hidden = net.linear("policy.hidden", features, shape.policy_units, 0.7F);
  const int context = net.take(net.linear("policy.context", pooled, shape.policy_units, 0.1F));
  const int units = net.take_clipped(hidden, sites::Step::kNone, context);
  const int logits = net.take(net.output("policy.output", units, 0.5F));
  const int value =
      net.take_value(net.take_clipped(net.linear("value.first", pooled, shape.value_units, 0.7F)));
  return net.finish(logits, value);
}

}  // namespace tengen::lines
