#include "arena/pool.h"

#include "arena/event.h"
#include "tests/helpers/match.h"
#include "tests/helpers/simulated_games.h"

namespace tengen {
namespace {

// The root of the mean squared error of the differences between neighbours.
double error_of_pool(bool is_planned) {
  constexpr int kPlayers = 10;
  constexpr int kGames = 900;
  constexpr int kTrials = 20;
  constexpr double kStep = 150;
  const PoolDesign design = open_pool(kPlayers);
  Random random(1);
  double sum = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<Pairing> results;
    while (games_in(results) < kGames) {
      std::vector<Opponents> round;
      round.reserve(design.choices.size());
      for (const auto& [a, b, cost] : design.choices) round.emplace_back(a, b);
      if (is_planned)
        round = choose_opponents(design, results, round_size(games_in(results), kGames));
      for (const auto& [a, b] : round)
        merge_results(results, std::array{simulate(a, b, kStep * (a - b), 1, 0.5, 0.1, random)});
    }
    const RatingFit fit(design.fixed, results);
    for (int player = 1; player < kPlayers; ++player)
      sum += std::pow(fit.lead(player, player - 1).elo - kStep, 2);
  }
  return std::sqrt(sum / kTrials / (kPlayers - 1));
}

TEST(Pool, MeasuresBetterThanARoundRobinOfAsManyGames) {
  EXPECT_LT(error_of_pool(true), 0.8 * error_of_pool(false));
}

// The plain way: fit again with the games of each choice added, as if they were drawn.
TEST(Pool, EachChoiceTakesMostOffTheVariances) {
  PoolDesign design = open_pool(5);
  std::tie(design.is_relative, design.alike) = std::pair(false, std::vector<Opponents>());
  const auto drawn = [](int a, int b, int games) {
    // A pairing of one game and no groups has the variance of an independent game.
    return std::vector(games, Pairing{a, b, 0, 1, 0});
  };
  std::vector<Pairing> results;
  for (const auto& [a, b, games] :
       {std::tuple(0, 1, 300), {1, 2, 110}, {2, 3, 700}, {3, 4, 200}, {0, 4, 50}})
    std::ranges::copy(drawn(a, b, games), std::back_inserter(results));
  const auto variances_after = [&](Opponents opponents) {
    std::vector<Pairing> more = drawn(opponents.first, opponents.second, 2);
    more.insert(more.end(), results.begin(), results.end());
    double sum = 0;
    for (const Rating& rating : fit_ratings(design.fixed, more))
      sum += std::pow(rating.high - rating.elo, 2);
    return sum;
  };
  std::set<Opponents> distinct;
  for (const Opponents& chosen : choose_opponents(design, results, 30)) {
    const double best = variances_after(chosen);
    for (const auto& [a, b, cost] : design.choices) EXPECT_LE(best, variances_after({a, b}) + 1e-6);
    std::ranges::copy(drawn(chosen.first, chosen.second, 2), std::back_inserter(results));
    distinct.insert(chosen);
  }
  EXPECT_GT(distinct.size(), 1U);
}

std::vector<PlayedGame> on_ladder(const std::string& player, std::optional<int> pool, int threads) {
  const Rules rules = parse_rules("gomoku:9");
  const Event event = ladder_event({{entrant(player, rules)}, {}, 2, 1, threads}, rules, pool);
  Openings openings(random_openings(rules, 1));
  MatchRunner runner(event.tournament, openings, {});
  play_event(event, runner, [](std::int64_t) {});
  return runner.games();
}

TEST(Pool, APlayerMeetsMostlyTheLevelsNearItAndTheSameOnAnyThreads) {
  const std::vector<PlayedGame> games = on_ladder("greedy", 40, 1);
  ASSERT_EQ(games.size(), 40U);
  EXPECT_GE(std::ranges::count_if(games, [](const PlayedGame& game) { return game.pairing < 2; }),
            28);
  EXPECT_TRUE(std::ranges::equal(games, on_ladder("greedy", 40, 3), {}, &PlayedGame::moves,
                                 &PlayedGame::moves));
}

TEST(Ladder, APlayerThatLosesToLevelFiveMeetsNoHigherOne) {
  EXPECT_EQ(on_ladder("random", std::nullopt, 2).size(), 10U);
}

}  // namespace
}  // namespace tengen
