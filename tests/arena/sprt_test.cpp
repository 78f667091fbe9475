#include "arena/sprt.h"

#include "tests/helpers/helpers.h"
#include "tests/helpers/simulated_games.h"

namespace tengen {
namespace {

void add_pair(Sprt& test, const GameGroup& pair) {
  const int number = test.games();
  for (const int game : {number, number + 1}) test.add(game, {1, pair.points / 2, pair.opening});
}

// In percent, of tests at the lead that the verdict denies.
double share_wrong(const SprtSettings& settings, Sprt::Verdict wrong, int trials,
                   const std::function<void(Sprt&, double lead)>& play) {
  int count = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Sprt test(settings);
    play(test, wrong == Sprt::Verdict::Better ? settings.elo0 : settings.elo1);
    count += test.verdict() == wrong ? 1 : 0;
  }
  return 100.0 * count / trials;
}

TEST(Sprt, IsWrongAsOftenAsAlphaAndBetaSay) {
  Random random(3);
  const auto play = [&](Sprt& test, double lead) {
    while (!test.has_ended())
      add_pair(test, {2, simulate(0, 1, lead, 1, 0.5, 0, random).points(), random()});
  };
  EXPECT_NEAR(share_wrong({0, 60}, Sprt::Verdict::Better, 2000, play), 4.5, 1.5);
  EXPECT_NEAR(share_wrong({0, 60}, Sprt::Verdict::NotBetter, 2000, play), 4.5, 1.5);
  EXPECT_NEAR(share_wrong({0, 40, 0.01, 0.2}, Sprt::Verdict::Better, 2000, play), 1, 0.7);
  EXPECT_NEAR(share_wrong({0, 40, 0.01, 0.2}, Sprt::Verdict::NotBetter, 2000, play), 18.5, 3);
}

TEST(Sprt, KeepsItsErrorRatesWhenOpeningsAreUsedAgain) {
  Random random(6);
  for (const int openings : {6, 12, 500}) {
    double worst = 0;
    for (const double elo1 : {20.0, 100.0, 250.0}) {
      for (const bool repeats_exactly : {true, false}) {
        const auto play = [&](Sprt& test, double lead) {
          ReusedOpenings book(lead, openings, repeats_exactly ? 0.3 : 1, repeats_exactly, random);
          while (!test.has_ended() && test.games() < std::max(4 * openings, 400))
            add_pair(test, book.play().groups.front());
        };
        for (const Sprt::Verdict wrong : {Sprt::Verdict::Better, Sprt::Verdict::NotBetter})
          worst = std::max(worst, share_wrong({0, elo1}, wrong, 3000, play));
      }
    }
    // The worst of twelve figures, each with a standard error of 0.4.
    EXPECT_LT(worst, 6) << openings;
    std::cout << fmt::format("{} openings: at most {:.1f}% wrong\n", openings, worst);
  }
}

TEST(Sprt, TakesPairsInOrderHoweverTheGamesEnd) {
  std::vector<std::pair<int, GameGroup>> games(2000);
  Random random(7);
  for (int number = 0; number < 2000; ++number)
    games[number] = {number, {1, random.chance(0.6) ? 1.0 : 0.0, number / 2 + 1U}};
  const auto outcome = [&] {
    Sprt test({});
    for (const auto& [number, game] : games) test.add(number, game);
    return std::tuple(test.verdict(), test.games(), test.log_likelihood_ratio());
  };
  const auto in_order = outcome();
  EXPECT_EQ(std::get<0>(in_order), Sprt::Verdict::Better);
  std::ranges::stable_sort(games, {}, [](const auto& game) { return game.second.points; });
  EXPECT_EQ(outcome(), in_order);
}

TEST(Sprt, MayEndWithoutAVerdictWhenItsOpeningsAreUsedUp) {
  Sprt test({.ends_with_the_openings = true});
  while (!test.has_ended()) add_pair(test, {2, 2, test.games() / 2 % 6 + 1U});
  EXPECT_EQ(test.games(), 96);
  EXPECT_EQ(test.verdict(), Sprt::Verdict::Undecided);
}

}  // namespace
}  // namespace tengen
