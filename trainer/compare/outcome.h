// Rates the variants, from the pool of their runs.
#pragma once

#include "arena/rating.h"
#include "trainer/compare/comparison.h"

namespace tengen {

struct VariantRating {
  // The mean Elo of the variant's runs, where the best variant's is 0. The interval is that of the
  // variant's own mean over all seeds there could be, so two variants differ if theirs do not
  // overlap.
  Rating mean;
  // Each run's rating, on the same scale.
  std::vector<Rating> runs;
};

// The players of `results` are the runs, variant by variant.
std::vector<VariantRating> rate_variants(int variants, int seeds, std::span<const Pairing> results);

struct OutcomeRow {
  Variant variant;
  VariantRating rating;
  // The generations and seconds are means over the variant's runs.
  double generations = 0;
  double seconds = 0;
  // The label of an earlier variant that trained the very same nets, if there is one.
  std::string same_as{};
};

// Returns a row for each variant, without its `seconds`, which only the runs know. There are none
// until the pool of these runs has games.
std::vector<OutcomeRow> outcome_of(const Comparison& comparison);

}  // namespace tengen
