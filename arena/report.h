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
  // Its pairings are in the order of their players.
  Standings standings;
  // Any entrants after these are left out.
  std::vector<Rating> ratings;
  // A sentence on what the ratings are relative to.
  std::string scale;
  std::optional<Sprt> sprt;
};

std::string report_text(const Report& report);
// The first player's results and rating, and the test's ratio.
std::string report_line(const Report& report);
nlohmann::ordered_json report_json(const Report& report, const Rules& rules);

// Such as "+12 =3 -5".
std::string to_string(const Tally& tally);
// Such as "won all 6; too few games for a rating", for a player with these results and that bound.
std::optional<std::string> shut_out_text(const Tally& tally, const Rating& rating);
// Adds a rating's figures to the object `json`, under keys that begin with `name`.
void add_rating(nlohmann::ordered_json& json, const std::string& name, const Rating& rating);
// "350 to 474", or why there is no interval.
std::string interval_text(const Rating& rating);

}  // namespace tengen
