#include "trainer/storage/rating_games.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "arena/pairing_json.h"
#include "arena/players/ladder.h"
#include "support/json_number.h"

namespace tengen {
namespace {

constexpr int kRatingGamesVersion = 1;
constexpr int kLevels = static_cast<int>(kLadder.size());
constexpr int kLargestCount = 1'000'000;

}  // namespace

std::string encode_rating_games(const RatingGames& games) {
  nlohmann::ordered_json file = {{"format_version", kRatingGamesVersion},
                                 {"simulations", games.simulations},
                                 {"results", nlohmann::ordered_json::array()}};
  for (const Pairing& pairing : games.results) {
    file["results"].push_back(
        {{"generation", pairing.a},
         {is_level(pairing.b) ? "against_level" : "against", std::abs(pairing.b)}});
    write_results(pairing, file["results"].back());
  }
  return file.dump() + '\n';
}

RatingGames decode_rating_games(std::string_view text) {
  try {
    const auto file = nlohmann::json::parse(text);
    check_format_version(file, kRatingGamesVersion);
    RatingGames games{number_at(file, "simulations", 1, kLargestCount), {}};
    for (const nlohmann::json& entry : file.at("results")) {
      const int net = number_at(entry, "generation", 0, kLargestCount);
      const int opponent = entry.contains("against")
                               ? number_at(entry, "against", 0, net)
                               : -number_at(entry, "against_level", 1, kLevels);
      games.results.push_back(read_results(net, opponent, entry));
    }
    return games;
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is not a rating's results");
  }
}

std::vector<Pairing> results_with(int simulations, std::span<const RatingGames> ratings) {
  std::vector<Pairing> all;
  for (const RatingGames& rating : ratings) {
    if (rating.simulations == simulations)
      all.insert(all.end(), rating.results.begin(), rating.results.end());
  }
  std::vector<Pairing> merged;
  merge_results(merged, all);
  return merged;
}

RatingField::RatingField(Scale scale, std::span<const Pairing> results,
                         std::span<const int> others) {
  std::set<int> players(others.begin(), others.end());
  players.insert(0);
  for (int level = 1; scale == Scale::Ladder && level <= kLevels; ++level) players.insert(-level);
  for (const Pairing& pairing : results) {
    if (scale == Scale::FirstNet && is_level(pairing.b)) continue;
    results_.push_back(pairing);
    players.insert({pairing.a, pairing.b});
  }
  players_.assign(players.begin(), players.end());
  for (Pairing& pairing : results_) {
    pairing.a = index_of(pairing.a);
    pairing.b = index_of(pairing.b);
  }
  for (const int player : players_)
    fixed_.push_back(is_level(player) ? std::optional(kLadder[-player - 1].elo) : std::nullopt);
  if (scale == Scale::FirstNet) fixed_.front() = 0;
}

bool RatingField::has(int player) const { return std::ranges::binary_search(players_, player); }

int RatingField::index_of(int player) const {
  return static_cast<int>(std::ranges::lower_bound(players_, player) - players_.begin());
}

}  // namespace tengen
