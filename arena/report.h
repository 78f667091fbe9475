// A tournament's result, for people and for programs.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "arena/event.h"
#include "arena/standings.h"

namespace tengen {

struct Report {
  // `played` is the event's tournament, with any pairings that were added.
  Report(const Event& event, Tournament played, std::vector<PlayedGame> finished,
         std::optional<Sprt> test);

  Tournament tournament;
  std::vector<PlayedGame> games;
  // The pairings of the standings are sorted by player.
  Standings standings;
  // Entrants beyond the last rating are not reported.
  std::vector<Rating> ratings;
  // A sentence on what the ratings are relative to.
  std::string scale;
  std::optional<Sprt> sprt;
};

std::string report_text(const Report& report);
// One line with the first player's results and rating, and the SPRT's LLR.
std::string report_line(const Report& report);
nlohmann::ordered_json report_json(const Report& report, const Rules& rules);

// Returns a tally such as "+12 =3 -5".
std::string to_string(const Tally& tally);
// Describes a clean sweep, as in "won all 6; too few games for a rating", if this is one.
std::optional<std::string> shut_out_text(const Tally& tally, const Rating& rating);
// Adds a rating's figures to the object `json`, under keys that begin with `name`.
void add_rating(nlohmann::ordered_json& json, const std::string& name, const Rating& rating);
// Returns an interval such as "350 to 474", or says why there is none.
std::string interval_text(const Rating& rating);

}  // namespace tengen
