#include "arena/tuner.h"

#include "arena/openings/random_openings.h"
#include "tests/helpers/helpers.h"
#include "tests/helpers/simulated_games.h"

namespace tengen {
namespace {

TEST(Spsa, ClimbsFromACornerToNearThePeakOnNoisyGames) {
  const std::array peak = {0.3, 0.6, 0.45, 0.5};
  const std::array steepness = {900, 500, 300, 0};
  const auto elo_at = [&](const std::vector<double>& point) {
    double elo = 0;
    for (std::size_t axis = 0; axis < peak.size(); ++axis)
      elo -= steepness[axis] * std::pow(point[axis] - peak[axis], 2);
    return elo;
  };
  const std::vector<double> corner = {1, 0, 1, 0};
  ASSERT_LT(elo_at(corner), -700);
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Spsa spsa(corner, 800, seed + 100);
    for (int pair = 0; pair < 800; ++pair) {
      const Spsa::Trial trial = spsa.next_trial();
      const Pairing result =
          simulate(0, 1, elo_at(trial.one) - elo_at(trial.other), 1, 0.5, 0.1, random);
      spsa.learn(trial, result.wins - result.losses);
    }
    EXPECT_GT(elo_at(spsa.estimate()), -25) << seed;
  }
}

TEST(Tuner, ARangeAboveZeroIsOneOfRatiosAndValuesAreShort) {
  EXPECT_EQ((TunedOption{"", 0.1, 10}.value_at(0.5)), "1");
  EXPECT_EQ((TunedOption{"", 0.1, 10}.value_at(0.7)), "2.51");
  EXPECT_EQ((TunedOption{"", -1, 1}.value_at(0.5)), "0");
  EXPECT_EQ((TunedOption{"", 10, 1000, true}.value_at(0.25)), "32");
  EXPECT_NEAR((TunedOption{"", 0.1, 10}.coordinate_of(1)), 0.5, 1e-9);
}

Tuner tuner_of(const std::string& player, const std::vector<std::string>& ranges) {
  return {parse_player(player), ranges, parse_rules("gomoku:9"), {}};
}

TEST(Tuner, StartsFromThePlayersOwnValuesOrItsDefaults) {
  EXPECT_EQ(tuner_of("net,nodes=9,taper=0.25", {"Taper=0..1", "exploration=0.2..4"}).tuned().text,
            "net,exploration=0.46,nodes=9,taper=0.25");
}

TEST(Tuner, TeachesAPlayerNotToSlipAndTheSameOnAnyThreads) {
  std::set<std::string> results;
  for (const int threads : {1, 3}) {
    Tuner tuner = tuner_of("greedy,slips=0.9", {"slips=0..1"});
    Openings openings(random_openings(parse_rules("gomoku:9"), 1));
    tuner.tune({{}, {}, 200, 1, threads}, openings, {}, {});
    EXPECT_LT(std::stod(tuner.tuned().options.at("slips")), 0.2);
    results.insert(tuner.tuned().text);
  }
  EXPECT_EQ(results.size(), 1U);
}

TEST(Tuner, RefusesAnOptionThatHasNoEffect) {
  for (const auto& idle :
       {std::pair("net", "pace=0..2"), std::pair("net", "first_stone_share=0.1..0.9"),
        std::pair("net,tactics=off", "proof_effort=0..1"), std::pair("net,nodes=1", "taper=0..1"),
        std::pair("greedy", "nodes=1..9"), std::pair("alphabeta", "threads=1..4")}) {
    EXPECT_THAT(error_of([&] { tuner_of(idle.first, {idle.second}); }), HasSubstr("no effect"))
        << idle.second;
  }
  EXPECT_EQ(error_of([] { tuner_of("net,clock=1000", {"pace=0..2", "nodes=1..9", "taper=0..1"}); }),
            "no error");
}

TEST(Tuner, BadRangesSayWhatWouldBeRight) {
  for (const auto& bad :
       {std::pair("exploration=1", "KEY=LOW..HIGH"), std::pair("taper=1..0", "less than"),
        std::pair("taper=0..2", "from 0 to 1"), std::pair("tapir=0..1", "taper"),
        std::pair("tactics=0..1", "on"), std::pair("taper=a..1", "not a number")}) {
    EXPECT_THAT(error_of([&] { tuner_of("net", {bad.first}); }), HasSubstr(bad.second));
  }
  EXPECT_THAT(error_of([] { tuner_of("net", {"taper=0..1", "taper=0..1"}); }), HasSubstr("twice"));
}

}  // namespace
}  // namespace tengen
