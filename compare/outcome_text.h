// A comparison's result: as a table, as a chart and as JSON.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "compare/outcome.h"
#include "compare/variants.h"

namespace tengen {

struct OutcomeRow {
  Variant variant;
  VariantRating rating;
  // The means over its runs.
  double generations = 0;
  double seconds = 0;
  // The label of an earlier variant that trained the very same nets, if there is one.
  std::string same_as{};
};

// Best first, each with its interval drawn, and then what that shows.
std::string outcome_table(std::vector<OutcomeRow> rows);
// An SVG picture.
std::string outcome_chart(std::vector<OutcomeRow> rows);
// The runs are in `folder`.
nlohmann::ordered_json outcome_json(std::span<const OutcomeRow> rows,
                                    const std::filesystem::path& folder);

}  // namespace tengen
