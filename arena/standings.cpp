#include "arena/standings.h"

#include <map>
#include <set>

namespace tengen {
namespace {

template <class Counts>
void count(Counts& counts, int value) {
  counts.wins += value > 0 ? 1 : 0;
  counts.draws += value == 0 ? 1 : 0;
  counts.losses += value < 0 ? 1 : 0;
}

std::uint64_t fingerprint(const PlayedGame& game) {
  std::uint64_t hash = 0;
  for (const Point move : game.moves) hash = derive_seed(hash, move.slot());
  return hash;
}

Pairing sum_up(Opponents players, std::span<const PlayedGame* const> games) {
  struct Round {
    std::uint64_t fingerprint = 0;
    Tally tally;
  };
  Pairing pairing{players.first, players.second};
  std::set<std::uint64_t> distinct;
  std::map<int, Round> rounds;
  for (const PlayedGame* const played : games) {
    const PlayedGame& game = *played;
    const int value =
        value_for(game.entrants[0] == pairing.a ? Color::Black : Color::White, game.result);
    count(pairing, value);
    pairing.forfeits += game.forfeit.empty() ? 0 : 1;
    distinct.insert(fingerprint(game));
    Round& round = rounds[game.number / 2];
    round.fingerprint += derive_seed(fingerprint(game), game.number % 2);
    count(round.tally, value);
  }
  std::map<std::uint64_t, GameGroup> groups;
  for (const auto& [number, round] : rounds) {
    const auto [wins, draws, losses] = round.tally;
    groups[round.fingerprint].games += wins + draws + losses;
    groups[round.fingerprint].points += wins + 0.5 * draws;
    // The order of kPairResults.
    if (wins + draws + losses == 2) ++pairing.pair_results[std::array{3, 1, 0}[wins] + losses];
  }
  for (const auto& [key, group] : groups) pairing.groups.push_back(group);
  pairing.distinct_games = static_cast<int>(distinct.size());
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
      count(entrant.by_color[side], value_for(color, game.result));
      entrant.turns += game.turns[side];
      entrant.milliseconds += game.milliseconds[side];
    }
  }
  for (int index = 0; index < std::ssize(tournament.pairings); ++index) {
    pairings.push_back(sum_up(tournament.pairings[index], by_pairing[index]));
  }
}

}  // namespace tengen
