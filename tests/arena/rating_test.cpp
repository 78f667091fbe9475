#include "arena/rating.h"

#include <fmt/ranges.h>

#include "tests/helpers/helpers.h"
#include "tests/helpers/simulated_games.h"

namespace tengen {
namespace {

Rating rate(const Pairing& pairing) {
  return fit_ratings(std::array<std::optional<double>, 2>{std::nullopt, 0.0}, {&pairing, 1})
      .front();
}

Pairing pairs_of(int won, int split, int lost) {
  Pairing pairing{0, 1, 2 * won + split, 0, 2 * lost + split};
  pairing.groups.insert(pairing.groups.end(), won, {2, 2});
  pairing.groups.insert(pairing.groups.end(), split, {2, 1});
  pairing.groups.insert(pairing.groups.end(), lost, {2, 0});
  return pairing;
}

TEST(Rating, SeventyFivePercentIs191Elo) {
  EXPECT_NEAR(rate(pairs_of(25, 25, 0)).elo, 190.85, 0.01);
}

TEST(Rating, ACleanSweepHasFiniteBoundsThatGrowWithTheGames) {
  const Rating few = rate(pairs_of(10, 0, 0));
  const Rating many = rate(pairs_of(100, 0, 0));
  EXPECT_GT(few.low, 0);
  EXPECT_GT(many.low, few.low + 200);
  EXPECT_LT(many.high, 2000);
  EXPECT_NEAR(rate(pairs_of(0, 0, 100)).high, -many.low, 1e-6);
}

TEST(Rating, AShutOutIsABoundAndNoPoint) {
  const Rating won = rate(pairs_of(100, 0, 0));
  EXPECT_EQ(to_string(won), fmt::format("over {:.0f}", won.low));
  EXPECT_EQ(to_string(rate(pairs_of(0, 0, 100))), fmt::format("under {:.0f}", -won.low));
  EXPECT_EQ(to_string(rate(pairs_of(0, 0, 0))), "unknown");
  EXPECT_EQ(rate(pairs_of(99, 1, 0)).bound, Bound::None);
}

TEST(Rating, ThoseAboveAShutOutAreBoundsButTheirLeadsAmongThemselvesAreNot) {
  // 0 and 1 trade games, 1 shuts out 2, and 3 loses all to 0.
  std::array pairings = {pairs_of(25, 25, 0), pairs_of(20, 0, 0), pairs_of(20, 0, 0)};
  std::tie(pairings[1].a, pairings[1].b, pairings[2].b) = std::tuple(1, 2, 3);
  const RatingFit fit(std::array<std::optional<double>, 4>{{{}, {}, 0.0, {}}}, pairings);
  EXPECT_EQ(fit.rating(0).bound, Bound::Over);
  EXPECT_EQ(fit.rating(3).bound, Bound::Unknown);
  EXPECT_EQ(fit.lead(3, 1).bound, Bound::Under);
  EXPECT_EQ(to_string(fit.lead(0, 1)), to_string(rate(pairings[0])));
}

TEST(Rating, TheIntervalCountsAnOpeningsTwoGamesAsAPair) {
  EXPECT_LT(2 * rate(pairs_of(5, 40, 5)).high, rate(pairs_of(25, 0, 25)).high);
}

TEST(Rating, TheIntervalCoversTheTruth95TimesIn100) {
  struct Case {
    double lead;
    int pairs;
    double bias;
    double draws;
  };
  Random random(1);
  for (const Case test : {Case{0, 50, 0, 0}, Case{100, 100, 1, 0.1}, Case{300, 100, 0.5, 0},
                          Case{-50, 25, 0.5, 0.4}, Case{20, 500, 1, 0.6}}) {
    constexpr int kMatches = 3000;
    int covered = 0;
    for (int match = 0; match < kMatches; ++match) {
      const Rating rating =
          rate(simulate(0, 1, test.lead, test.pairs, test.bias, test.draws, random));
      covered += rating.low <= test.lead && test.lead <= rating.high ? 1 : 0;
    }
    EXPECT_NEAR(100.0 * covered / kMatches, 95, 2) << test.lead;
    std::cout << fmt::format("{} Elo, {} games: {:.1f}% covered\n", test.lead, 2 * test.pairs,
                             100.0 * covered / kMatches);
  }
}

TEST(Rating, ARoundRobinRecoversEveryStrength) {
  const std::array<double, 4> truth = {400, 250, -80, 0};
  Random random(2);
  int covered = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Pairing> pairings;
    for (int a = 0; a < 4; ++a) {
      for (int b = a + 1; b < 4; ++b)
        pairings.push_back(simulate(a, b, truth[a] - truth[b], 40, 0.7, 0.1, random));
    }
    const std::vector<Rating> ratings =
        fit_ratings(std::array<std::optional<double>, 4>{{{}, {}, {}, 0.0}}, pairings);
    for (int player = 0; player < 3; ++player)
      covered +=
          ratings[player].low <= truth[player] && truth[player] <= ratings[player].high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 30.0, 95, 2);
}

TEST(Rating, SweepsOfWeakLevelsDoNotDragARatingDown) {
  std::array pairings = {pairs_of(10, 0, 0), pairs_of(5, 0, 5)};
  pairings[1].b = 2;
  EXPECT_NEAR(
      fit_ratings(std::array<std::optional<double>, 3>{{{}, 0.0, 2000.0}}, pairings).front().elo,
      2000, 1);
}

Pairing times(int repeats, Pairing once) {
  for (std::uint64_t key = 0; GameGroup& group : once.groups) group.opening = ++key;
  std::vector<Pairing> all;
  merge_results(all, std::vector(repeats, once));
  return all.front();
}

TEST(Rating, RepeatsOfTheSameOpeningsNarrowNothing) {
  for (const Pairing& once : {pairs_of(3, 2, 1), pairs_of(5, 1, 0), pairs_of(6, 0, 0)}) {
    EXPECT_NEAR(rate(times(8, once)).low, rate(once).low, 0.01);
    EXPECT_NEAR(rate(times(8, once)).high, rate(once).high, 0.01);
  }
}

TEST(Rating, TheIntervalCoversTheTruthWhenOpeningsAreUsedAgain) {
  Random random(4);
  for (const int openings : {6, 12, 500}) {
    const int matches = openings < 100 ? 2000 : 1000;
    std::vector<double> shares;
    for (const double lead : {0.0, 100.0, 300.0}) {
      for (const auto& [passes, suits, repeats_exactly] :
           {std::tuple(8, 0.0, true), std::tuple(2, 1.0, true), std::tuple(3, 0.3, false),
            std::tuple(openings < 100 ? 30 : 4, 1.0, false)}) {
        int covered = 0;
        for (int match = 0; match < matches; ++match) {
          ReusedOpenings book(lead, openings, suits, repeats_exactly, random);
          // The last pass is cut short, so the clusters are unequal.
          std::vector<Pairing> pairs(openings * passes - openings / 3);
          for (Pairing& pair : pairs) pair = book.play();
          std::vector<Pairing> all;
          merge_results(all, pairs);
          covered += holds(rate(all.front()), lead) ? 1 : 0;
        }
        shares.push_back(100.0 * covered / matches);
        EXPECT_GE(shares.back(), 93)
            << openings << " openings, " << lead << " Elo, " << passes << " passes";
      }
    }
    // Wide intervals alone would pass the rest.
    EXPECT_LT(std::ranges::min(shares), 97);
    std::cout << fmt::format("{} openings: {:.1f}% covered\n", openings, fmt::join(shares, " "));
  }
}

TEST(Rating, AnOpeningIsOneObservationAcrossAllOfAPlayersOpponents) {
  // Twenty openings each suit the player or not, against any of five level opponents.
  const std::array<std::optional<double>, 6> fixed = {std::nullopt, 0.0, 0.0, 0.0, 0.0, 0.0};
  Random random(5);
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Pairing> pairs;
    for (std::uint64_t opening = 1; opening <= 20; ++opening) {
      const double lead = random.chance(0.5) ? 250 : -250;
      for (int opponent = 1; opponent < 6; ++opponent)
        pairs.emplace_back(simulate(0, opponent, lead, 1, 0, 0, random)).groups.front().opening =
            opening;
    }
    std::vector<Pairing> pairings;
    merge_results(pairings, pairs);
    covered += holds(fit_ratings(fixed, pairings).front(), 0) ? 1 : 0;
  }
  EXPECT_NEAR(covered / 20.0, 95, 2);
  std::cout << fmt::format("{:.1f}% covered\n", covered / 20.0);
}

TEST(Rating, AShortShutOutHasTooFewGamesForABound) {
  EXPECT_EQ(to_string(rate(pairs_of(3, 0, 0))), "too few games");
  EXPECT_EQ(point_or_bound(rate(pairs_of(0, 0, 3))), "unrated");
  // On the ladder, it is below a level that is well above 0.
  const std::array<std::optional<double>, 3> ladder = {std::nullopt, 1000.0, 0.0};
  EXPECT_THAT(to_string(fit_ratings(ladder, std::array{pairs_of(0, 0, 3)}).front()),
              testing::StartsWith("under 10"));
}

TEST(Rating, NormalizedEloIsTheLeadOverTheSpreadOfPairs) {
  // The pairs' scores have a mean of 0.6 and a variance of 0.0775.
  EXPECT_NEAR(normalized_elo({.pentanomial = {20, 25, 30, 5, 15, 5}}), 88.25, 0.01);
  EXPECT_EQ(normalized_elo({.pentanomial = {0, 0, 4, 4, 0, 0}}), 0);
  EXPECT_EQ(normalized_elo({}), 0);
  EXPECT_TRUE(std::isfinite(normalized_elo({.pentanomial = {3}})));
}

}  // namespace
}  // namespace tengen
