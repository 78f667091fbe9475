// A comparison's result: as a table, as a chart and as JSON.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "trainer/compare/outcome.h"

namespace tengen {

void sort_best_first(std::vector<OutcomeRow>& rows);
// The Elo of each of its runs.
std::string seeds_text(const OutcomeRow& row);
// Sentences on what these rows show, which have the best first.
std::vector<std::string> outcome_notes(std::span<const OutcomeRow> rows);
// Best first, each with its interval drawn, and then what that shows.
std::string outcome_table(std::vector<OutcomeRow> rows);
// An SVG picture.
std::string outcome_chart(std::vector<OutcomeRow> rows);
// The runs are in `folder`.
nlohmann::ordered_json outcome_json(std::span<const OutcomeRow> rows,
                                    const std::filesystem::path& folder);

}  // namespace tengen
