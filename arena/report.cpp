#include "arena/report.h"

#include <fmt/ranges.h>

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

std::string pair_results_text(const Pairing& pairing) {
  std::vector<std::string> counts;
  for (std::string name : kPairResults) {
    std::ranges::replace(name, '_', '-');
    counts.push_back(fmt::format("{} {}", pairing.pair_results[counts.size()], name));
  }
  return fmt::format("  by opening: {}\n", fmt::join(counts, ", "));
}

}  // namespace

void add_rating(Json& json, const std::string& name, const Rating& rating) {
  for_each_figure(rating, name,
                  [&](const std::string& key, double figure) { json[key] = rounded(figure); });
}

std::string interval_text(const Rating& rating) {
  if (rating.bound != Bound::None) return rating.bound == Bound::Unknown ? "" : "a shut-out";
  if (rating.low == rating.high) return "fixed";
  return fmt::format("{} to {}", std::lround(rating.low), std::lround(rating.high));
}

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
    text += pair_results_text(pairing);
  }
  const auto add_row = [&](const auto&... cells) {
    text += fmt::format("{1:{0}}  {2:>11}  {3:>14}  {4:>14}  {5:>14}  {6:>8}\n", width, cells...);
  };
  text += '\n';
  add_row("player", "Elo", "95% interval", "as Black", "as White", "ms/turn");
  for (std::size_t index = 0; index < report.ratings.size(); ++index) {
    const Rating& rating = report.ratings[index];
    const EntrantStanding& standing = report.standings.entrants[index];
    add_row(entrants[index].name, point_or_bound(rating), interval_text(rating),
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
  for (std::size_t index = 0; index < report.ratings.size(); ++index) {
    const EntrantStanding& standing = report.standings.entrants[index];
    Json player = {{"name", entrants[index].name}};
    add_rating(player, "elo", report.ratings[index]);
    player["ms_per_turn"] = rounded(standing.milliseconds_per_turn());
    player["as_black"] = tally_json(standing.by_color[0]);
    player["as_white"] = tally_json(standing.by_color[1]);
    json["players"].push_back(player);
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
    for (std::size_t index = 0; index < kPairResults.size(); ++index)
      json["pairings"].back()["pairs"][kPairResults[index]] = pairing.pair_results[index];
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
