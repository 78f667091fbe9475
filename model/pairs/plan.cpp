#include "model/pairs/plan.h"

#include "model/pairs/reader.h"

namespace tengen::pairs {
namespace {

int plan_layer(sites::Planner& net, int layer, int features, int channels) {
  const std::string name = sites::layer_name(layer);
  TensorSpec& weights = net.tensors.add(name + ".pairs", {kPairClasses, channels}, 0, 0.3F);
  weights.limit = kPairLimit;
  weights.starts_in_equal_rows = true;
  const int mixed = net.take({sites::Operation::Mix, weights.name, channels, true, features});
  int context = sites::Step::kNone;
  if (layer > 0) {
    // Pooled features are large, and at the full rate they would drown the sites' own.
    net.tensors.rate = 0.3F;
    context =
        net.take(net.linear(name + ".context", net.take_pool(features), channels, 0.1F, true));
    net.tensors.rate = 1;
  }
  return net.take_clipped(net.linear(name, mixed, channels, 0.3F, true), features, context);
}

}  // namespace

// The order of the tensors is that of a run's stored state, and so must stay.
sites::Plan plan_of(const NetShape& shape) {
  sites::Planner net(shape, false, Update::Soap);
  int features = net.take_patterns();
  for (int layer = 0; layer < shape.layers; ++layer)
    features = plan_layer(net, layer, features, shape.channels);
  const int units =
      net.take_clipped(net.linear("value.first", net.take_pool(features), shape.value_units, 0.7F));
  // Policy weights that depend on the position are an idea from Rapfi (arXiv 2503.13178).
  const int logits = net.take_dot("policy.weights", features, units);
  return net.finish(logits, net.take_value(units));
}

}  // namespace tengen::pairs
