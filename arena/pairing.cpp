#include "arena/pairing.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace tengen {

std::vector<GameGroup> clusters_of(const Pairing& pairing) {
  std::vector<GameGroup> groups = pairing.groups;
  std::ranges::stable_sort(groups, {}, &GameGroup::opening);
  std::vector<GameGroup> clusters;
  for (const GameGroup& group : groups) {
    if (group.opening == 0 || clusters.empty() || clusters.back().opening != group.opening)
      clusters.push_back({.opening = group.opening});
    clusters.back().games += group.games;
    clusters.back().points += group.points;
  }
  return clusters;
}

double normalized_elo(const Pairing& pairing) {
  // The score of each of kPairResults, less an even score.
  constexpr std::array kLeads = {0.5, 0.25, 0.0, 0.0, -0.25, -0.5};
  double pairs = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t index = 0; index < kLeads.size(); ++index) {
    pairs += pairing.pentanomial[index];
    sum += pairing.pentanomial[index] * kLeads[index];
    squares += pairing.pentanomial[index] * kLeads[index] * kLeads[index];
  }
  if (pairs == 0) return 0;
  const double lead = sum / pairs;
  double variance = squares / pairs - lead * lead;
  // If all pairs ended alike, one is taken to differ by half a point, so that the figure is finite.
  if (variance < 1e-12) variance = 0.25 * 0.25 / pairs;
  return lead / std::sqrt(2 * variance) * 800 / std::numbers::ln10;
}

void merge_results(std::vector<Pairing>& results, std::span<const Pairing> more) {
  std::map<std::pair<int, int>, std::size_t> places;
  for (std::size_t index = 0; index < results.size(); ++index)
    places[{results[index].a, results[index].b}] = index;
  for (const Pairing& added : more) {
    const auto [place, is_new] = places.try_emplace({added.a, added.b}, results.size());
    if (is_new) results.push_back({added.a, added.b});
    Pairing& sum = results[place->second];
    sum.wins += added.wins;
    sum.draws += added.draws;
    sum.losses += added.losses;
    sum.groups.insert(sum.groups.end(), added.groups.begin(), added.groups.end());
  }
}

int games_in(std::span<const Pairing> results) {
  int games = 0;
  for (const Pairing& pairing : results) games += pairing.games();
  return games;
}

Tally tally_of(int player, std::span<const Pairing> results) {
  Tally tally;
  for (const Pairing& pairing : results) {
    if (pairing.a != player && pairing.b != player) continue;
    tally.wins += pairing.a == player ? pairing.wins : pairing.losses;
    tally.draws += pairing.draws;
    tally.losses += pairing.a == player ? pairing.losses : pairing.wins;
  }
  return tally;
}

}  // namespace tengen
