// A tournament's result, for people and for programs.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "arena/sprt.h"
#include "arena/standings.h"

namespace tengen {

struct Report {
  const Tournament& tournament;
  Standings standings;
  // Any entrants after these are left out.
  std::vector<Rating> ratings;
  // A sentence on what the ratings are relative to.
  std::string scale;
  std::optional<Sprt> sprt;
  // When the test ended. Games that were under way by then count in the score, but not in this.
  double sprt_ratio = 0;
};

std::string report_text(const Report& report);
nlohmann::ordered_json report_json(const Report& report);

// Adds a rating's figures to the object `json`, under keys that begin with `name`.
void add_rating(nlohmann::ordered_json& json, const std::string& name, const Rating& rating);
// "350 to 474", or why there is no interval.
std::string interval_text(const Rating& rating);

}  // namespace tengen
