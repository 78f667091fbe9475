// Presents a comparison's result as a table, as a chart and as JSON.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "trainer/compare/outcome.h"

namespace tengen {

void sort_best_first(std::vector<OutcomeRow>& rows);
// Lists the Elo of each of the row's runs.
std::string seeds_text(const OutcomeRow& row);
// Returns sentences on what the rows show. They must be sorted with the best first.
std::vector<std::string> outcome_notes(std::span<const OutcomeRow> rows);
// Lists the rows with the best first, each with its interval drawn, and then the notes.
std::string outcome_table(std::vector<OutcomeRow> rows);
// Returns an SVG picture.
std::string outcome_chart(std::vector<OutcomeRow> rows);
// The runs are in `folder`.
nlohmann::ordered_json outcome_json(std::span<const OutcomeRow> rows,
                                    const std::filesystem::path& folder);

}  // namespace tengen
