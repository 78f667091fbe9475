// The kinds of event that rate players: who takes part, who meets whom, and what sets the scale.
#pragma once

#include "arena/sprt.h"
#include "arena/tournament.h"

namespace tengen {

struct Event {
  // Its pairings are played in full or, in a pool, for one opening each to begin with.
  Tournament tournament;
  // By entrant.
  std::vector<std::optional<double>> fixed_ratings{};
  // A sentence on what the ratings are relative to.
  std::string scale{};
  std::optional<PoolDesign> pool{};
  int pool_games = 0;
  // The last so many entrants are the ladder's nets, which count only once they have played.
  int reserves = 0;
  // Only in a match.
  std::optional<SprtSettings> sprt{};
};

// Each of these takes a tournament with its entrants and no pairings. With `pool_games`, that many
// games go where they tell most; otherwise each pairing has its own number.

// Everyone against everyone, relative to the last.
Event round_robin(Tournament tournament, std::optional<int> pool_games);
// The entrants against the ladder and each other. More than one must be a pool, in an order in
// which each is like the one before.
Event ladder_event(Tournament tournament, const Rules& rules, std::optional<int> pool_games);

// Adds rounds to `results` until they hold `games`. `after_round` is told how many openings each
// used.
void play_pool(const PoolDesign& design, int games, Hall& hall, std::vector<Pairing>& results,
               const std::function<void(int openings)>& after_round = {});

// `expect` is told of the games before they are played; a player that beats a level goes on to
// more.
void play_event(const Event& event, Hall& hall, const std::function<void(std::int64_t)>& expect);

// How many of the entrants have a place in the result.
std::size_t entrants_listed(const Event& event, std::span<const PlayedGame> games);

}  // namespace tengen
