// All of a `lines` net that comes after its table of patterns, in floats, with the losses and their
// derivatives. As separate tensor operations this spends its time on trips to memory; here a
// position stays in the cache from start to end.
#pragma once

#include <memory>
#include <span>

#include "model/lines/patterns.h"
#include "model/net.h"
#include "model/sample.h"

namespace tengen {

// Both are [pattern][features, gates][channel].
struct PatternTable {
  const float* entries;
  float* gradient;
};

class SiteGradients {
 public:
  virtual ~SiteGradients() = default;
  // Adds the sample's share to the gradients. The patterns of `sites` are rows of the table.
  virtual Losses add(const Sample& sample, const Sites& sites) = 0;
};

// `gradient` is laid out like the net's weights. Nothing here is copied, so all must outlive it.
std::unique_ptr<SiteGradients> make_site_gradients(const Net& net, const PatternTable& table,
                                                   std::span<float> gradient);

}  // namespace tengen
