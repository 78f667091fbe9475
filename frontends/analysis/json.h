// Writes positions and search results as JSON, for --json and for the page.
#pragma once

#include <nlohmann/json.hpp>

#include "frontends/analysis/review.h"
#include "game/notation.h"
#include "game/records/record.h"
#include "search/prover/solver.h"

namespace tengen {

using Json = nlohmann::ordered_json;

inline constexpr std::array<std::string_view, 2> kColorNames = {"black", "white"};
inline constexpr std::array<std::string_view, 3> kResultNames = {"black", "white", "draw"};

// Returns one line with its line end. Bytes that are not UTF-8 are replaced.
std::string json_line(const Json& json);

template <class Points>
Json points_json(const Points& points) {
  Json list = Json::array();
  for (const Point point : points) list.push_back(to_string(point));
  return list;
}

template <class Moves>
Json moves_json(const Moves& moves, const Rules& rules) {
  Json list = Json::array();
  for (const Point move : moves) list.push_back(move_name(move, rules));
  return list;
}

// An unfinished game's result is null.
Json result_json(Result result);
Json stones_json(const Board& board);
Json position_json(const Position& position);
Json record_json(const Record& record);
Json decision_json(const Decision& decision, const Rules& rules);
Json solution_json(const Solution& solution, const Rules& rules, double milliseconds);
Json review_json(const ReviewedMove& move, const Rules& rules);

}  // namespace tengen
