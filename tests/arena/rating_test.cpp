#include "arena/rating.h"

#include "arena/sprt.h"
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

TEST(Sprt, IsWrongAboutOneTimeInTwenty) {
  const Sprt test{0, 60};
  Random random(3);
  for (const double lead : {test.elo0, test.elo1}) {
    int wrong = 0;
    for (int trial = 0; trial < 600; ++trial) {
      Pairing match{0, 1};
      while (std::abs(test.log_likelihood_ratio(match)) < Sprt::kBound) {
        const Pairing pair = simulate(0, 1, lead, 1, 0.5, 0, random);
        match.wins += pair.wins;
        match.losses += pair.losses;
        match.groups.push_back(pair.groups.front());
      }
      wrong += (test.log_likelihood_ratio(match) > 0) != (lead == test.elo1) ? 1 : 0;
    }
    EXPECT_NEAR(wrong / 6.0, 4.5, 3);
  }
}

}  // namespace
}  // namespace tengen
