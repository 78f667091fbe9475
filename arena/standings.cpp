#include "arena/standings.h"

#include <map>
#include <set>

#include "support/random.h"

namespace tengen {
namespace {

std::uint64_t fingerprint(const PlayedGame& game) {
  std::uint64_t hash = 0;
  for (const Point move : game.moves) hash = derive_seed(hash, move.slot());
  return hash;
}

Pairing sum_up(Opponents players, std::span<const PlayedGame* const> games) {
  Pairing pairing{players.first, players.second};
  std::set<std::uint64_t> distinct;
  std::map<int, Tally> pairs;
  for (const PlayedGame* const played : games) {
    const PlayedGame& game = *played;
    pairs[game.number / 2].add(game.value_for_entrant(pairing.a));
    pairing.groups.push_back(game.group_for(pairing.a));
    pairing.forfeits += game.forfeit.empty() ? 0 : 1;
    distinct.insert(fingerprint(game));
  }
  for (const auto& [number, tally] : pairs) {
    const auto [wins, draws, losses] = tally;
    pairing.wins += wins;
    pairing.draws += draws;
    pairing.losses += losses;
    // This is the pair's index in kPairResults.
    if (wins + draws + losses == 2) ++pairing.pentanomial[std::array{3, 1, 0}[wins] + losses];
  }
  pairing.groups = clusters_of(pairing);
  pairing.distinct_games = static_cast<int>(distinct.size());
  pairing.distinct_openings = static_cast<int>(pairing.groups.size());
  return pairing;
}

}  // namespace

Standings::Standings(const Tournament& tournament, std::span<const PlayedGame> games)
    : entrants(tournament.entrants.size()) {
  std::vector<std::vector<const PlayedGame*>> by_pairing(tournament.pairings.size());
  for (const PlayedGame& game : games) {
    by_pairing[game.pairing].push_back(&game);
    for (const Color color : kColors) {
      const int side = index_of(color);
      EntrantStanding& entrant = entrants[game.entrants[side]];
      entrant.by_color[side].add(value_for(color, game.result));
      entrant.turns += game.turns[side];
      entrant.milliseconds += game.milliseconds[side];
    }
  }
  for (int index = 0; index < std::ssize(tournament.pairings); ++index) {
    pairings.push_back(sum_up(tournament.pairings[index], by_pairing[index]));
  }
}

}  // namespace tengen
