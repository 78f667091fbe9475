#include <random>

#include "arena/pool.h"
#include "tests/helpers/helpers.h"
#include "tests/helpers/simulated_games.h"
#include "trainer/compare/comparison.h"
#include "trainer/compare/curves.h"
#include "trainer/compare/outcome_text.h"

namespace tengen {
namespace {

ComparisonPlan lineup_of(const std::vector<std::string>& varied, int seeds = 2) {
  return plan_comparison({}, varied, seeds, {}, [](const std::string&) {});
}

TEST(Variants, AreEveryCombinationWithEverySeed) {
  const ComparisonPlan lineup = lineup_of({"Learner.Rate=0.02, 2E-5", "net.layers=1,2,3"});
  ASSERT_EQ(lineup.variants.size(), 6U);
  EXPECT_EQ(lineup.variants[4].label(), "learner.rate=2E-5 net.layers=2");
  EXPECT_THAT(lineup.variants[4].runs, ElementsAre("net.layers-2_learner.rate-2e-05_seed-1",
                                                   "net.layers-2_learner.rate-2e-05_seed-2"));
  EXPECT_EQ(lineup.configs[9].seed, 2U);
  EXPECT_EQ(lineup.configs[9].net.layers, 2);
  EXPECT_EQ(lineup.configs[9].learner.rate, 2e-5F);
}

TEST(Variants, BadOnesSayWhatWouldBeRight) {
  for (const auto& bad :
       {std::pair("learner.rate", "KEY=A,B"), std::pair("rate=1,2", "learner.rate"),
        std::pair("learner.rate=0.1,.10", "twice"), std::pair("learner.rate=0.1,7", "to 1"),
        std::pair("learner.rate=", "no values"), std::pair("seed=1,2", "--seeds"),
        std::pair("game=renju,gomoku", "different games"), std::pair("net.channels=16,17", "16")}) {
    EXPECT_THAT(error_of([&] { lineup_of({bad.first}); }), HasSubstr(bad.second));
  }
  EXPECT_THAT(error_of([] { lineup_of({"keep_every=1"}, 1); }), HasSubstr("nothing to compare"));
  EXPECT_THAT(error_of([] { lineup_of({"keep_every=1,2,3", "keep_games=1,2"}, 100); }),
              HasSubstr("limit of 500"));
}

TEST(Variants, ASettingWithoutEffectIsRefused) {
  for (const char* const idle :
       {"net.blocks=2,20", "net.policy_units=32,64", "search.noise_share=0,0.5",
        "search.sampled_moves=0,9", "search.noise_concentration=1,9", "selfplay.batch=1,8",
        "replay.refill_generations=0,4"})
    EXPECT_THAT(error_of([&] { lineup_of({idle}); }), HasSubstr("has no effect here")) << idle;
  EXPECT_THAT(error_of([] { lineup_of({"search.root=puct", "search.gumbel_candidates=4,8"}); }),
              HasSubstr("needs search.root=gumbel"));
  std::string told;
  plan_comparison({},
                  std::vector<std::string>{"search.root=puct,gumbel", "search.noise_share=0,0.5"},
                  1, {}, [&](const std::string& news) { told += news; });
  EXPECT_EQ(told, "search.noise_share has no effect in some variants: it needs search.root=puct");
}

TEST(Curves, NamesStayTextInTheChartAndTheTable) {
  const Curves curves{
      "<a>&", {}, {"x</text>", "y"}, {{"=1+\"1\",", 0, {{.generation = 1, .games = 64}}}}};
  EXPECT_THAT(curves_chart(curves),
              testing::AllOf(HasSubstr("&lt;a&gt;&amp;"), HasSubstr("x&lt;/text&gt;")));
  EXPECT_THAT(curves_table(curves), HasSubstr("\n\"'=1+\"\"1\"\",\",\"x</text>\",1,64,"));
}

TEST(Comparison, KeepsTheResultsAmongPlayersThatStay) {
  Comparison comparison{
      {}, 1, {"a", "b", "c"}, {{0, 1, 2, 0, 0, {{2, 2}}}, {0, 2, 0, 2, 0, {{2, 1}}}}};
  comparison.set_players({"d", "c", "a"});
  const std::vector<Pairing> kept = decode_comparison(encode_comparison(comparison)).results;
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(std::tuple(kept[0].a, kept[0].b, kept[0].draws), std::tuple(2, 1, 2));
}

// Rates simulated variants with these true means, whose seeds are `spread` apart.
std::vector<VariantRating> simulated(const std::vector<double>& means, int seeds, double spread,
                                     Random& random) {
  std::vector<double> runs;
  for (const double mean : means) {
    for (int seed = 0; seed < seeds; ++seed)
      runs.push_back(mean + spread * std::normal_distribution<double>()(random));
  }
  std::vector<Pairing> results;
  for (const auto& [a, b, cost] : open_pool(static_cast<int>(runs.size())).choices)
    results.push_back(simulate(a, b, runs[a] - runs[b], 30, 0.5, 0.1, random));
  return rate_variants(static_cast<int>(means.size()), seeds, results);
}

double share_separated(double lead, int seeds, double spread) {
  Random random(1);
  int separated = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<VariantRating> both = simulated({lead, 0}, seeds, spread, random);
    separated +=
        both[0].mean.low > both[1].mean.high || both[1].mean.low > both[0].mean.high ? 1 : 0;
  }
  return separated / 200.0;
}

TEST(Outcome, SeparatesWhatDiffersAndNotWhatOnlyTheSeedsOrTheGamesSetApart) {
  EXPECT_GT(share_separated(300, 3, 30), 0.95);
  EXPECT_LT(share_separated(0, 3, 0), 0.03);
  EXPECT_LT(share_separated(0, 3, 100), 0.03);
  EXPECT_LT(share_separated(0, 2, 100), 0.05);
  EXPECT_LT(share_separated(0, 1, 0), 0.03);
  // This is why the table warns of a single seed.
  EXPECT_GT(share_separated(0, 1, 100), 0.2);
}

TEST(Outcome, AVariantThatIsShutOutIsABoundAndBlursNoOther) {
  Random random(1);
  const std::vector<VariantRating> ratings = simulated({-3000, 0, -250}, 3, 0, random);
  EXPECT_EQ(ratings[0].mean.bound, Bound::Under);
  EXPECT_EQ(ratings[1].mean.elo, 0);
  EXPECT_LT(ratings[2].mean.high, ratings[1].mean.low);
  std::vector<OutcomeRow> rows;
  for (const Variant& variant : lineup_of({"keep_every=1,2,3"}, 3).variants)
    rows.push_back({variant, ratings[rows.size()]});
  const std::string bound = fmt::format("under {:.0f}", ratings[0].mean.high);
  EXPECT_THAT(outcome_table(rows),
              testing::AllOf(HasSubstr(bound), HasSubstr("keep_every=2 is clearly the best")));
  EXPECT_THAT(outcome_chart(rows), HasSubstr(bound));
}

}  // namespace
}  // namespace tengen
