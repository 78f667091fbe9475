// A `pairs` net in 16-bit fixed point.
#pragma once

#include <optional>

#include "model/pairs/plan.h"
#include "model/pairs/reader.h"
#include "model/sites/baked.h"

namespace tengen::pairs {

// A mixture has so many bits fewer than a feature, and then any fits.
inline constexpr int kDroppedBits = 2;
static_assert((1 + kMostPairsOfASite * kPairLimit) * sites::kFeatureLimit *
                  (1 << (kFeatureBits - kDroppedBits)) <
              32'700);

struct Baked : BakedSites {
  struct Layer {
    // [class][channel], as fractions that also drop those bits.
    Shorts pairs;
    BakedLinear linear;
    std::optional<BakedLinear> context{};
  };

  Baked(const Net& net, const sites::Plan& plan, int threads)
      : BakedSites(net, plan, threads),
        site_count(net.shape.sites),
        policy_weights(net, plan, "policy.weights") {
    for (int layer = 0; layer < net.shape.layers; ++layer) {
      const std::string name = sites::layer_name(layer);
      layers.push_back(
          {fixed_tensor(net, name + ".pairs", kFractionBits - kDroppedBits), {net, plan, name}});
      if (layer > 0) layers.back().context.emplace(net, plan, name + ".context");
    }
  }

  int site_count;
  std::vector<Layer> layers;
  BakedLinear policy_weights;
};

}  // namespace tengen::pairs
