#include "arena/pairing.h"

#include <map>

namespace tengen {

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
