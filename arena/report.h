// A tournament's result, for people and for programs.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "arena/standings.h"

namespace tengen {

struct Report {
  const Tournament& tournament;
  Standings standings;
  std::vector<Rating> ratings;
  // A sentence on what the ratings are relative to.
  std::string scale;
  std::optional<Sprt> sprt;
  // When the test ended. Games that were under way by then count in the score, but not in this.
  double sprt_ratio = 0;
};

std::string report_text(const Report& report);
nlohmann::ordered_json report_json(const Report& report);

}  // namespace tengen
