#include "arena/report.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace tengen {
namespace {

using Json = nlohmann::ordered_json;

// Adding zero turns -0 into 0.
double rounded(double value) { return std::round(value * 100) / 100 + 0.0; }

Json tally_json(const Tally& tally) {
  return {{"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}};
}

std::string_view verdict_name(const Sprt& sprt) {
  return std::array{"undecided", "better", "not better"}[static_cast<int>(sprt.verdict())];
}

Tally first_seats_tally(std::span<const PlayedGame> games) {
  Tally tally;
  for (const PlayedGame& game : games) tally.add(value_for(game.first_seat, game.result));
  return tally;
}

std::string pairing_text(const Pairing& pairing, std::span<const Entrant> entrants) {
  std::vector<std::string> counts;
  for (std::string name : kPairResults) {
    std::ranges::replace(name, '_', '-');
    counts.push_back(fmt::format("{} {}", pairing.pentanomial[counts.size()], name));
  }
  const bool is_shut_out = pairing.wins == pairing.games() || pairing.losses == pairing.games();
  return fmt::format(
      "{} against {}: {} wins, {} draws, {} losses: {:.1f}% of {} games, {} distinct, from {} "
      "opening{}{}\n"
      "  pentanomial: {}{}\n",
      printable(entrants[pairing.a].name), printable(entrants[pairing.b].name), pairing.wins,
      pairing.draws, pairing.losses, 100 * pairing.score(), pairing.games(), pairing.distinct_games,
      pairing.distinct_openings, pairing.distinct_openings == 1 ? "" : "s",
      pairing.forfeits > 0 ? fmt::format(", {} forfeited", pairing.forfeits) : "",
      fmt::join(counts, ", "),
      is_shut_out ? "" : fmt::format("; normalized Elo {}", std::lround(normalized_elo(pairing))));
}

std::string table_text(const Report& report) {
  std::vector<std::string> names;
  std::size_t width = 6;
  for (const Entrant& entrant : report.tournament.entrants)
    width = std::max(width, names.emplace_back(printable(entrant.name)).size());
  std::string table;
  const auto add_row = [&](const auto&... cells) {
    table += fmt::format("{1:{0}}  {2:>11}  {3:>14}  {4:>14}  {5:>14}  {6:>8}\n", width, cells...);
  };
  add_row("player", "Elo", "95% interval", "as Black", "as White", "ms/turn");
  std::string shut_outs;
  for (int index = 0; index < std::ssize(report.ratings); ++index) {
    const Rating& rating = report.ratings[index];
    const EntrantStanding& standing = report.standings.entrants[index];
    add_row(names[index], point_or_bound(rating), interval_text(rating),
            to_string(standing.by_color[0]), to_string(standing.by_color[1]),
            fmt::format("{:.1f}", standing.milliseconds_per_turn()));
    if (const auto words = shut_out_text(tally_of(index, report.standings.pairings), rating))
      shut_outs += fmt::format("{} {}.\n", names[index], *words);
  }
  return table + printable(report.scale) + '\n' + shut_outs;
}

std::string llr_text(const Sprt& sprt) {
  return fmt::format("{:.2f}, bounds {:.2f} and {:.2f}", sprt.log_likelihood_ratio(),
                     sprt.settings().lower_bound(), sprt.settings().upper_bound());
}

std::string sprt_text(const Sprt& sprt) {
  std::string text =
      fmt::format("SPRT of {} against {} Elo: {} (log-likelihood ratio {}).\n",
                  sprt.settings().elo1, sprt.settings().elo0, verdict_name(sprt), llr_text(sprt));
  if (sprt.verdict() == Sprt::Verdict::Undecided && sprt.has_exhausted_openings())
    text += "A verdict needs more openings; --games would play on with these.\n";
  return text;
}

Json pairing_json(const Pairing& pairing, std::span<const Entrant> entrants) {
  Json json = {{"a", entrants[pairing.a].name},
               {"b", entrants[pairing.b].name},
               {"games", pairing.games()},
               {"wins", pairing.wins},
               {"draws", pairing.draws},
               {"losses", pairing.losses},
               {"score", pairing.score()},
               {"normalized_elo", rounded(normalized_elo(pairing))},
               {"distinct_games", pairing.distinct_games},
               {"distinct_openings", pairing.distinct_openings},
               {"forfeits", pairing.forfeits}};
  for (std::size_t index = 0; index < kPairResults.size(); ++index)
    json["pairs"][kPairResults[index]] = pairing.pentanomial[index];
  return json;
}

}  // namespace

Report::Report(const Event& event, Tournament played, std::vector<PlayedGame> finished,
               std::optional<Sprt> test)
    : tournament(std::move(played)),
      games(std::move(finished)),
      standings(tournament, games),
      scale(event.scale),
      sprt(std::move(test)) {
  std::ranges::sort(standings.pairings, {},
                    [](const Pairing& pairing) { return std::pair(pairing.a, pairing.b); });
  ratings = fit_ratings(event.fixed_ratings, standings.pairings);
  ratings.resize(entrants_listed(event, games));
}

std::string to_string(const Tally& tally) {
  return fmt::format("+{} ={} -{}", tally.wins, tally.draws, tally.losses);
}

std::optional<std::string> shut_out_text(const Tally& tally, const Rating& rating) {
  const int games = tally.wins + tally.draws + tally.losses;
  const bool won = rating.bound == Bound::Over && tally.wins == games;
  const bool lost = rating.bound == Bound::Under && tally.losses == games;
  if (!won && !lost) return std::nullopt;
  return fmt::format("{} all {}; {}", won ? "won" : "lost", games,
                     rating.has_too_few_games() ? "too few games for a rating"
                                                : "its Elo is " + point_or_bound(rating));
}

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
  std::string text;
  bool has_repeats = false;
  for (const Pairing& pairing : report.standings.pairings) {
    text += pairing_text(pairing, report.tournament.entrants);
    has_repeats = has_repeats || (pairing.games() + 1) / 2 > pairing.distinct_openings;
  }
  text += '\n' + table_text(report);
  if (has_repeats)
    text += "Openings were used again, and all games from one count as one observation.\n";
  if (report.sprt) text += sprt_text(*report.sprt);
  if (report.tournament.opening_rule) {
    const auto [wins, draws, losses] = first_seats_tally(report.games);
    text +=
        fmt::format("The first seat has {} wins, {} draws and {} losses.\n", wins, draws, losses);
  }
  return text;
}

std::string report_line(const Report& report) {
  const Tally tally = tally_of(0, report.standings.pairings);
  const Rating& rating = report.ratings.front();
  std::string line = fmt::format("{}  {}", to_string(tally),
                                 shut_out_text(tally, rating).value_or("Elo " + to_string(rating)));
  if (report.sprt) return line + "  LLR " + llr_text(*report.sprt);
  if (report.tournament.entrants.size() == 2) return line;
  return line + "  for " + printable(report.tournament.entrants.front().name);
}

Json report_json(const Report& report, const Rules& rules) {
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
  for (const Pairing& pairing : report.standings.pairings)
    json["pairings"].push_back(pairing_json(pairing, entrants));
  if (report.sprt) {
    const SprtSettings& settings = report.sprt->settings();
    json["sprt"] = {{"elo0", settings.elo0},
                    {"elo1", settings.elo1},
                    {"alpha", settings.alpha},
                    {"beta", settings.beta},
                    {"llr", report.sprt->log_likelihood_ratio()},
                    {"llr_low", settings.lower_bound()},
                    {"llr_high", settings.upper_bound()},
                    {"verdict", verdict_name(*report.sprt)}};
  }
  json["game"] = to_string(rules);
  if (const std::optional<OpeningRule> rule = report.tournament.opening_rule) {
    json["opening_rule"] = to_string(*rule);
    json["first_seat"] = tally_json(first_seats_tally(report.games));
  }
  json["forfeits"] = Json::array();
  for (const PlayedGame& game : report.games) {
    if (game.forfeit.empty()) continue;
    json["forfeits"].push_back({{"player", entrants[game.loser()].name},
                                {"game", game.number + 1},
                                {"reason", game.forfeit}});
  }
  return json;
}

}  // namespace tengen
