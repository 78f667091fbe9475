#include "trainer/ratings/rater.h"

#include "arena/players/ladder.h"
#include "model/shipped_nets.h"
#include "tests/helpers/simulated_games.h"
#include "tests/trainer/runs.h"
#include "trainer/learning/net_learner.h"
#include "trainer/ratings/rating_plan.h"

namespace tengen {
namespace {

// A net's Elo on the ladder, by its generation.
using Truth = std::function<double(int)>;

struct Coverage {
  // The entries are for the lead as each rating reports it, the lead by the last fit, the recent
  // gain, and `elo`.
  std::array<double, 4> held{};
  std::array<double, 4> count{};

  void add(int kind, const std::optional<Rating>& rating, double truth) {
    ++count[kind];
    held[kind] += rating && holds(*rating, truth) ? 1 : 0;
  }
};

// Simulates six ratings as the rater plans them, with random results.
void simulate_run(const Truth& truth, Random random, Coverage& coverage) {
  const Config config;
  const auto elo_of = [&](int player) {
    return is_level(player) ? kLadder[-player - 1].elo : truth(player);
  };
  std::vector<int> available = {0, 2, 4, 8};
  std::vector<Pairing> all;
  RatingCurve curve;
  for (const int newest : {10, 20, 30, 40, 50, 60}) {
    RatingPlan plan(config, newest, rating_opponents(newest, available, all), all);
    for (std::vector<Opponents> round; !(round = plan.next_round()).empty();) {
      std::vector<Pairing> results;
      results.reserve(round.size());
      for (const auto& [a, b] : round)
        results.push_back(simulate(a, b, elo_of(a) - elo_of(b), 1, 0.6, 0.1, random));
      plan.record(results);
    }
    merge_results(all, plan.results());
    available.push_back(newest);
    curve = RatingCurve(all);
    coverage.add(0, curve.points.back().gain, truth(newest) - truth(0));
    coverage.add(3, curve.points.back().elo, truth(newest));
    if (curve.recent)
      coverage.add(2, curve.recent->gain, truth(newest) - truth(curve.recent->since));
  }
  for (const CurvePoint& point : curve.points) {
    if (point.generation >= 10) coverage.add(1, point.gain, truth(point.generation) - truth(0));
  }
}

TEST(RunRatings, TheIntervalsOfRisingFlatAndFallingRunsHoldTheTruth95TimesIn100) {
  const std::map<std::string, Truth> runs = {
      {"rising", [](int generation) { return 100 + 240 * std::log2(1 + generation / 2.0); }},
      {"flat", [](int) { return 1400; }},
      {"falling", [](int generation) { return 1400 - 6.0 * generation; }}};
  for (const auto& [name, truth] : runs) {
    Coverage coverage;
    for (int seed = 0; seed < 1000; ++seed) simulate_run(truth, Random(seed), coverage);
    for (int kind = 0; const char* const what : {"self_elo", "refitted", "recent gain", "elo"}) {
      const double percent = 100 * coverage.held[kind] / coverage.count[kind];
      ++kind;
      EXPECT_NEAR(percent, 95, 2) << name << ", " << what;
      std::cout << fmt::format("{}, {}: {:.1f}% covered\n", name, what, percent);
    }
  }
}

TEST(RunRatings, OpponentsReachBackInGrowingStepsAndPreferRatedNets) {
  const std::vector<int> available = {0, 2, 4, 8, 10, 20, 30, 40, 50, 60, 70, 80, 90};
  EXPECT_THAT(rating_opponents(100, available, {}), ElementsAre(50, 20, 10, 4, 2, 0));
  const std::vector<Pairing> results = {{90, 80}, {70, 60}, {40, 10}};
  EXPECT_THAT(rating_opponents(100, available, results),
              ElementsAre(90, 80, 60, 40, 20, 10, 4, 2, 0));
}

Config rated(Config config = tiny()) {
  config.rating = {.every = 2, .games = 12, .simulations = 8};
  return config;
}

TEST(RunRatings, WithEveryTheyComeOnTimeAndAreTheSameOnAnyThreadsAndAfterAStop) {
  const Scratch scratch;
  const RunDirectory one(scratch / "one");
  const RunDirectory other(scratch / "other");
  train(one.path(), rated());
  train(other.path(), rated(), 3);
  train(other.path(), rated());
  EXPECT_THAT(one.ratings().generations(), ElementsAre(2, 4));
  EXPECT_EQ(contents(one.ratings()[4]), contents(other.ratings()[4]));
  for (const Metrics& metrics : one.load_metrics()) {
    const Tally games = metrics.rating_games.value_or(Tally());
    EXPECT_EQ(games.wins + games.draws + games.losses, metrics.generation % 2 == 0 ? 12 : 0);
    EXPECT_EQ(metrics.gain && metrics.rating, metrics.generation % 2 == 0);
  }

  Metrics metrics = one.load_state(4).metrics;
  const Net net = load_net(one.nets()[4]);
  std::filesystem::remove(one.ratings()[4]);
  std::filesystem::remove(one.nets()[4]);
  std::filesystem::remove(one.nets()[5]);
  const std::optional<RatingGames> again =
      Rater(one, rated(), net_learner(net, {5}), 5, {})
          .rate_if_due(net_checkpoint(net, {5}), metrics, 1e9, {});
  EXPECT_EQ(encode_rating_games(again.value_or(RatingGames())), contents(other.ratings()[4]));
}

TEST(RunRatings, TheTimeThatTheLastOneLeavesIsNotSpentOnAnother) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  train(run.path(), tiny());
  Config config = rated();
  config.rating.every = 0;
  config.rating.time_share = 0.1F;
  const Net net = load_net(run.path());
  Rater rater(run, config, net_learner(net, {2}), 2, {});
  Metrics metrics = run.load_state(5).metrics;
  metrics.seconds = 10'000;
  EXPECT_TRUE(rater.rate_if_due(net_checkpoint(net, {2}), metrics, 0, {}));
  metrics.rating_seconds = 900;
  EXPECT_FALSE(rater.rate_if_due(net_checkpoint(net, {2}), metrics, 0, {}));
}

TEST(RunRatings, OneThatEveryAsksForCountsOnlyIfItIsComplete) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  train(run.path(), rated(), 1);
  // The user is told of this damage just as the rating begins.
  scratch.write("run/nets/000000.safetensors", "damaged");
  std::stop_source stop;
  Training training =
      open_training(run.path(), rated(), {}, [&](const std::string&) { stop.request_stop(); });
  training.run(1e9, stop.get_token(), [](const Metrics&) {});
  EXPECT_EQ(training.metrics().generation, 1);
  EXPECT_THAT(run.ratings().generations(), ElementsAre());
}

TEST(RunRatings, DamagedResultsAreNamedAndLeftOut) {
  const Scratch scratch;
  train(scratch / "run", rated(), 3);
  scratch.write("run/ratings/000002.json", R"({"format_version":1,"simulations":8,"results":[
    {"generation":2,"against":0,"wins":9,"draws":0,"losses":0,"groups":[[2,2]]}]})");
  EXPECT_THAT(resume(scratch / "run", rated()),
              HasSubstr("000002.json: its results do not add up"));
  EXPECT_TRUE(RunDirectory(scratch / "run").load_metrics().at(3).gain.has_value());
}

TEST(RunRatings, ARunThatSpoilsItsFirstNetSaysSo) {
  const Scratch scratch;
  Net first = shipped_net({});
  // Otherwise the run would start with a low learning rate.
  first.samples = 0;
  Config config = preset("gomoku", {"generations=1", "selfplay.games=8", "search.simulations=8",
                                    "learner.rate=1", "learner.reuse=10"});
  config.net = first.shape;
  config.rating = {.every = 1, .games = 40, .simulations = 8};
  Training training = open_training(scratch / "run", config, first);
  training.run(1e9, {}, [](const Metrics&) {});
  EXPECT_THAT(curve_verdict(training.ratings()),
              ElementsAre(HasSubstr("weaker than the net the run began from")));
}

TEST(RunRatings, AReleasedRunResumesAndGetsThem) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  std::filesystem::copy(TENGEN_SOURCE_DIR "/tests/fixtures/version-1-lines", run.path(),
                        std::filesystem::copy_options::recursive);
  const std::string before = run.read_metrics();
  Config config = rated(run.load_config());
  config.generations = 4;
  EXPECT_TRUE(train(run.path(), config).gain.has_value());
  EXPECT_THAT(run.read_metrics(), testing::StartsWith(before));
}

TEST(RunRatings, AShutOutIsABoundInTheMetricsAndTheCurve) {
  const RatingCurve curve(
      std::vector<Pairing>{{5, 0, 40, 0, 0, std::vector<GameGroup>(20, {2, 2})}});
  const std::string line = to_json({.gain = curve.points.back().gain});
  EXPECT_THAT(line, HasSubstr("\"self_elo_over\":"));
  EXPECT_EQ(to_json(parse_metrics(line)), line);
  EXPECT_THAT(curve_table(curve.points).back(), testing::ContainsRegex("5  over [0-9]+ +#"));
  EXPECT_THAT(curve_verdict(curve).front(), HasSubstr("by over "));
}

}  // namespace
}  // namespace tengen
