// The variants' ratings, from the pool of their runs.
#pragma once

#include "arena/rating.h"

namespace tengen {

struct VariantRating {
  // The mean of its runs, where the best variant's is 0. The interval is that of the variant's own
  // mean over all seeds there could be, so two variants differ if theirs do not overlap.
  Rating mean;
  // On the same scale.
  std::vector<Rating> runs;
};

// The players of `results` are the runs, variant by variant.
std::vector<VariantRating> rate_variants(int variants, int seeds, std::span<const Pairing> results);

}  // namespace tengen
