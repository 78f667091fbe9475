// Positions and verdicts as JSON, for --json and for the browser.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "frontends/analysis/review.h"
#include "game/records/record.h"
#include "search/prover/solver.h"

namespace tengen {

using Json = nlohmann::ordered_json;

// With its line end. Bytes that are not UTF-8 are replaced.
std::string json_line(const Json& json);

Json points_json(std::span<const Point> points);
// "black", "white", "draw" or null.
Json result_json(Result result);
Json points_json(const PointSet& points);
Json position_json(const Position& position);
Json record_json(const Record& record);
Json decision_json(const Decision& decision);
Json solution_json(const Solution& solution, double milliseconds);
Json review_json(const ReviewedMove& move);

}  // namespace tengen
