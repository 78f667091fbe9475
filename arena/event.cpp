#include "arena/event.h"

#include <fmt/format.h>

#include "arena/players/ladder.h"
#include "arena/players/roster.h"
#include "arena/standings.h"

namespace tengen {

void play_pool(const PoolDesign& design, int games, MatchRunner& runner,
               std::vector<Pairing>& results,
               const std::function<void(int openings)>& after_round) {
  while (!runner.is_stopped() && games_in(results) < games) {
    const int size = round_size(games_in(results), games);
    merge_results(results, runner.play_round(choose_opponents(design, results, size)));
    if (after_round) after_round(size);
  }
}

Event round_robin(Tournament tournament, std::optional<int> pool_games) {
  const PoolDesign design = open_pool(static_cast<int>(tournament.entrants.size()));
  Event event{std::move(tournament), design.fixed};
  event.scale = fmt::format("Elo is relative to {}.", event.tournament.entrants.back().name);
  if (pool_games) {
    std::tie(event.pool, event.pool_games) = std::tie(design, *pool_games);
  } else {
    for (const auto& [a, b, cost] : design.choices) event.tournament.pairings.emplace_back(a, b);
  }
  return event;
}

Event ladder_event(Tournament tournament, const Rules& rules, std::optional<int> pool_games) {
  const int players = static_cast<int>(tournament.entrants.size());
  PoolDesign design{std::vector<std::optional<double>>(players)};
  for (int level = 1; level <= top_level(rules); ++level) {
    if (players == 1 && level <= kAlphaBetaLevels) tournament.pairings.emplace_back(0, level);
    tournament.entrants.push_back(ladder_entrant(level, rules));
    design.fixed.emplace_back(kLadder[level - 1].elo);
  }
  Event event{.tournament = std::move(tournament),
              .fixed_ratings = design.fixed,
              .scale = "Elo is on the ladder's scale, where level 1 is 0.",
              .reserves = top_level(rules) - kAlphaBetaLevels};
  if (const auto caveat = ladder_caveat(rules)) event.scale += ' ' + *caveat;
  if (!pool_games) return event;
  for (int player = 0; player < players; ++player) {
    design.targets.push_back(player);
    design.alike.emplace_back(player, player > 0 ? player - 1 : players + kAlphaBetaLevels / 2);
    for (int other = 0; other < std::ssize(design.fixed); ++other) {
      if (other < player || other >= players) design.choices.push_back({player, other});
    }
  }
  std::tie(event.pool, event.pool_games) = std::tie(design, *pool_games);
  return event;
}

void play_event(const Event& event, MatchRunner& runner,
                const std::function<void(std::int64_t)>& expect) {
  if (event.pool) {
    expect(event.pool_games + event.pool_games % 2);
    std::vector<Opponents> first = event.tournament.pairings;
    first.resize(std::min<std::size_t>(first.size(), (event.pool_games + 1) / 2));
    std::vector<Pairing> results = runner.play_round(first);
    return play_pool(*event.pool, event.pool_games, runner, results);
  }
  const Tournament& tournament = event.tournament;
  expect(std::ssize(tournament.pairings) * tournament.games_per_pairing);
  runner.play_matches(tournament.pairings);
  const int entrants = static_cast<int>(tournament.entrants.size());
  for (int next = entrants - event.reserves; next < entrants && !runner.is_stopped(); ++next) {
    if (Standings(runner.tournament(), runner.games()).pairings.back().score() <= 0.5) return;
    expect(tournament.games_per_pairing);
    runner.play_matches(std::array{Opponents(0, next)});
  }
}

std::size_t entrants_listed(const Event& event, std::span<const PlayedGame> games) {
  std::size_t listed = event.tournament.entrants.size() - event.reserves;
  for (const PlayedGame& game : games)
    listed = std::max<std::size_t>(listed, std::ranges::max(game.entrants) + 1);
  return listed;
}

}  // namespace tengen
