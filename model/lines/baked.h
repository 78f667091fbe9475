// A `lines` net in 16-bit fixed point.
#pragma once

#include "model/sites/baked.h"

namespace tengen {

struct BakedLines : BakedSites {
  struct Layer {
    // [straight, diagonal][channel]
    Shorts neighbours;
    BakedLinear linear;
  };

  BakedLines(const Net& net, const sites::Plan& plan, int threads)
      : BakedSites(net, plan, threads),
        policy_context(net, plan, "policy.context"),
        policy_hidden(net, plan, "policy.hidden"),
        policy_output(net, plan, "policy.output") {
    for (int layer = 0; layer < net.shape.layers; ++layer) {
      const std::string name = sites::layer_name(layer);
      layers.push_back({fixed_tensor(net, name + ".neighbours", kFractionBits), {net, plan, name}});
    }
  }

  std::vector<Layer> layers;
  BakedLinear policy_context;
  BakedLinear policy_hidden;
  BakedOutput policy_output;
};

}  // namespace tengen
