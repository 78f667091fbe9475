#include "arena/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tengen {
namespace {

using Json = nlohmann::ordered_json;

// Adding zero turns -0 into 0.
double rounded(double value) { return std::round(value * 100) / 100 + 0.0; }

std::string to_string(const Tally& tally) {
  return fmt::format("+{} ={} -{}", tally.wins, tally.draws, tally.losses);
}

Json tally_json(const Tally& tally) {
  return {{"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}};
}

std::string_view sprt_verdict(double ratio) {
  if (std::abs(ratio) < Sprt::kBound) return "undecided";
  return ratio > 0 ? "better" : "not better";
}

}  // namespace

std::string report_text(const Report& report) {
  const std::vector<Entrant>& entrants = report.tournament.entrants;
  std::size_t width = 6;
  for (const Entrant& entrant : entrants) width = std::max(width, entrant.name.size());
  std::string text;
  for (const Pairing& pairing : report.standings.pairings) {
    text += fmt::format(
        "{} against {}: {} wins, {} draws, {} losses: {:.1f}% of {} games, {} distinct{}\n",
        entrants[pairing.a].name, entrants[pairing.b].name, pairing.wins, pairing.draws,
        pairing.losses, 100 * pairing.score(), pairing.games(), pairing.distinct_games,
        pairing.forfeits > 0 ? fmt::format(", {} forfeited", pairing.forfeits) : "");
  }
  const auto add_row = [&](const auto&... cells) {
    text += fmt::format("{1:{0}}  {2:>5}  {3:>14}  {4:>14}  {5:>14}  {6:>8}\n", width, cells...);
  };
  text += '\n';
  add_row("player", "Elo", "95% interval", "as Black", "as White", "ms/turn");
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    const Rating& rating = report.ratings[index];
    const EntrantStanding& standing = report.standings.entrants[index];
    add_row(entrants[index].name, std::lround(rating.elo),
            rating.low == rating.high
                ? "fixed"
                : fmt::format("{} to {}", std::lround(rating.low), std::lround(rating.high)),
            to_string(standing.by_color[0]), to_string(standing.by_color[1]),
            fmt::format("{:.1f}", standing.milliseconds_per_turn()));
  }
  text += report.scale + '\n';
  if (report.sprt) {
    const double ratio = report.sprt_ratio;
    text += fmt::format(
        "SPRT of {} against {} Elo: {} (log-likelihood ratio {:.2f}, bounds +-{:.2f}).\n",
        report.sprt->elo1, report.sprt->elo0, sprt_verdict(ratio), ratio, Sprt::kBound);
  }
  return text;
}

Json report_json(const Report& report) {
  const std::vector<Entrant>& entrants = report.tournament.entrants;
  Json json = {{"players", Json::array()}, {"pairings", Json::array()}};
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    const Rating& rating = report.ratings[index];
    const EntrantStanding& standing = report.standings.entrants[index];
    json["players"].push_back({{"name", entrants[index].name},
                               {"elo", rounded(rating.elo)},
                               {"elo_low", rounded(rating.low)},
                               {"elo_high", rounded(rating.high)},
                               {"ms_per_turn", rounded(standing.milliseconds_per_turn())},
                               {"as_black", tally_json(standing.by_color[0])},
                               {"as_white", tally_json(standing.by_color[1])}});
  }
  for (const Pairing& pairing : report.standings.pairings) {
    json["pairings"].push_back({{"a", entrants[pairing.a].name},
                                {"b", entrants[pairing.b].name},
                                {"games", pairing.games()},
                                {"wins", pairing.wins},
                                {"draws", pairing.draws},
                                {"losses", pairing.losses},
                                {"score", pairing.score()},
                                {"distinct_games", pairing.distinct_games},
                                {"forfeits", pairing.forfeits}});
  }
  if (report.sprt) {
    const double ratio = report.sprt_ratio;
    json["sprt"] = {{"elo0", report.sprt->elo0},
                    {"elo1", report.sprt->elo1},
                    {"llr", ratio},
                    {"verdict", sprt_verdict(ratio)}};
  }
  return json;
}

}  // namespace tengen
