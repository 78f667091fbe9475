// The kinds of event that rate players: who takes part, who meets whom, and what sets the scale.
#pragma once

#include "arena/sprt.h"
#include "arena/tournament.h"

namespace tengen {

struct Event {
  // The pairings are played in full or, in a pool, for one opening each to begin with.
  Tournament tournament;
  // Each entrant that anchors the scale has its rating here.
  std::vector<std::optional<double>> fixed_ratings{};
  // A sentence on what the ratings are relative to.
  std::string scale{};
  std::optional<PoolDesign> pool{};
  int pool_games = 0;
  // This many last entrants are the ladder's nets, which are listed only once they have played.
  int reserves = 0;
  // Only a match of two players can have an SPRT.
  std::optional<SprtSettings> sprt{};
};

// Both functions take a tournament with its entrants and no pairings. With `pool_games`, that many
// games go to the most informative pairings; otherwise each pairing plays `games_per_pairing`.

// Everyone plays everyone, and ratings are relative to the last entrant.
Event round_robin(Tournament tournament, std::optional<int> pool_games);
// The entrants play the ladder and each other. Several entrants need a pool, and an order in which
// neighbours are about equally strong.
Event ladder_event(Tournament tournament, const Rules& rules, std::optional<int> pool_games);

// Adds rounds to `results` until they hold `games`. `after_round` gets each round's openings used.
void play_pool(const PoolDesign& design, int games, MatchRunner& runner,
               std::vector<Pairing>& results,
               const std::function<void(int openings)>& after_round = {});

// `expect` is given the number of games before they are played. A player that beats the last level
// also plays the next one.
void play_event(const Event& event, MatchRunner& runner,
                const std::function<void(std::int64_t)>& expect);

// How many of the entrants have a place in the result.
std::size_t entrants_listed(const Event& event, std::span<const PlayedGame> games);

}  // namespace tengen
