#include "tests/cli/cli.h"

namespace tengen {
namespace {

constexpr std::string_view kCompare =
    "tengen compare --game mnk:7x7x5 --set selfplay.games=16 --set search.simulations=8 --set "
    "rating.games=0 --set rating.simulations=4 --seeds 2 --games 20 --threads 2 --vary "
    "keep_every=2,5 ";

TEST_F(Cli, AComparisonThatIsKilledResumesAndRepeatsNoFinishedWork) {
  const std::string compare = std::string(kCompare) + "--generations 6 --out ";
  ASSERT_EQ(run(compare + "parts & until [ -e parts/keep_every-2_seed-2/games/000002.games ]; do "
                          "sleep 0.001; done; kill -KILL $!; wait $!"),
            137);
  const auto first_games = scratch / "parts/keep_every-2_seed-2/games/000001.games";
  const auto written = std::filesystem::last_write_time(first_games);
  json parts = run_json(compare + "parts")["variants"];
  json whole = run_json(compare + "whole")["variants"];
  EXPECT_EQ(std::filesystem::last_write_time(first_games), written);
  EXPECT_EQ(parts[1]["settings"], json({{"keep_every", "5"}}));
  EXPECT_EQ(parts[1]["runs"], json({"parts/keep_every-5_seed-1", "parts/keep_every-5_seed-2"}));
  for (const char* const key : {"elo", "elo_low", "elo_high"})
    EXPECT_EQ(parts[0][key], whole[0][key]);

  const std::string pool = contents(scratch / "parts/comparison.json");
  const auto finished = scratch / "parts/keep_every-5_seed-1/latest.safetensors";
  const auto finished_at = std::filesystem::last_write_time(finished);
  std::filesystem::remove(scratch / "parts/keep_every-2_seed-1/latest.safetensors");
  ASSERT_EQ(run(compare + "parts"), 0) << err();
  EXPECT_EQ(std::filesystem::last_write_time(finished), finished_at);
  EXPECT_THAT(err(), HasSubstr("keep_every does not change what a generation learns"));
  EXPECT_THAT(out(), HasSubstr("is not clearly better than"));
  EXPECT_THAT(out(), HasSubstr("keep_every=5 trained the very same nets as keep_every=2"));
  EXPECT_EQ(contents(scratch / "parts/comparison.json"), pool);
  EXPECT_THAT(contents(scratch / "parts/comparison.svg"), HasSubstr("keep_every=5"));
}

TEST_F(Cli, AComparisonGrowsButRefusesWhatWouldMakeItUnequal) {
  const std::string compare = std::string(kCompare) + "--out all --generations ";
  ASSERT_EQ(run(compare + "1 && " + compare + "2"), 0) << err();
  EXPECT_EQ(run_json("tengen show all/keep_every-5_seed-2")["generation"], 2);
  scratch.write("comparison.svg", "");
  for (const auto& [command, message] :
       {std::pair(compare + "1", "past that budget"),
        std::pair(compare + "2 --set learner.reuse=9", "learner.reuse changes from 4.5 to 9"),
        std::pair(compare + "2 --minutes 1", "one of --minutes and --generations"),
        std::pair(std::string(kCompare) + "--out . --minutes 1",
                  "comparison.svg is not a comparison's")}) {
    EXPECT_EQ(run(command), 2) << command;
    EXPECT_THAT(err(), HasSubstr(message));
  }
}

TEST_F(Cli, AComparisonWhoseRunsAreTrainedAgainDropsTheirOldResults) {
  const std::string compare = std::string(kCompare) + "--generations 1 --out ";
  ASSERT_EQ(run(compare + "again && rm -r again/keep_every-*"), 0) << err();
  ASSERT_EQ(run(compare + "again --set learner.rate=0.1"), 0) << err();
  EXPECT_THAT(err(), HasSubstr("80 earlier games of the pool no longer count"));
  ASSERT_EQ(run(compare + "fresh --set learner.rate=0.1"), 0) << err();
  EXPECT_EQ(contents(scratch / "again/comparison.json"),
            contents(scratch / "fresh/comparison.json"));
}

TEST_F(Cli, AReleasedComparisonKeepsItsResultsAndItsOpenings) {
  std::filesystem::copy(TENGEN_SOURCE_DIR "/tests/cli/fixtures/comparison-1", scratch / "old",
                        std::filesystem::copy_options::recursive);
  const auto stored = [&] { return json::parse(contents(scratch / "old/comparison.json")); };
  const json before = stored();
  const std::string compare =
      "tengen compare old/base.yaml --vary learner.rate=0.02,0.2 --seeds 1 --generations 1 --out "
      "old --games ";
  ASSERT_EQ(run(compare + "10"), 0) << err();
  EXPECT_EQ(stored()["results"], before["results"]);
  ASSERT_EQ(run(compare + "12"), 0) << err();
  EXPECT_EQ(stored()["openings"], "random");
  EXPECT_EQ(stored()["results"][0]["groups"][0], before["results"][0]["groups"][0]);
  ASSERT_EQ(run(compare + "12 --openings balanced"), 0) << err();
  EXPECT_THAT(err(), HasSubstr("24 earlier games"));
}

TEST_F(Cli, AComparisonOfVersion2StillKnowsItsNets) {
  std::filesystem::copy(TENGEN_SOURCE_DIR "/tests/cli/fixtures/comparison-2", scratch / "old",
                        std::filesystem::copy_options::recursive);
  const auto stored = [&] { return json::parse(contents(scratch / "old/comparison.json")); };
  const json before = stored();
  ASSERT_EQ(run("tengen compare old/base.yaml --vary learner.rate=0.02,0.2 --seeds 1 "
                "--generations 1 --out old --games 12"),
            0)
      << err();
  EXPECT_THAT(err(), testing::Not(HasSubstr("earlier games")));
  EXPECT_EQ(stored()["players"], before["players"]);
  EXPECT_EQ(stored()["openings_used"], 12);
  EXPECT_EQ(stored()["results"][0]["groups"][0], before["results"][0]["groups"][0]);
}

TEST_F(Cli, NamingWhatHasNoEffectGetsANotice) {
  scratch.write("mine.yaml", "search:\n  sampled_moves: 4\n");
  scratch.script("six", "exec tengen engine greedy --protocol connect6");
  for (const auto& [command, notice] :
       {std::pair("train --generations 0 --set net.blocks=2", "net.blocks has no effect"),
        std::pair("train --generations 0 mine.yaml", "search.sampled_moves has no effect"),
        std::pair("eval greedy random --games 2 --elo1 5", "--elo1 has no effect without --sprt"),
        std::pair("eval net,nodes=2,pace=2 uct,nodes=2 --games 2", "pace has no effect"),
        std::pair("eval greedy random --games 2 --ms 5", "--ms has no effect"),
        std::pair("eval connect6:./six,ms=5 greedy --games 2", "protocol has no time limit"),
        std::pair("eval net,nodes=2 uct,nodes=2 --games 2 --ms 5", "--ms has no effect")}) {
    EXPECT_EQ(run(std::string("tengen ") + command), 0) << err();
    EXPECT_THAT(err(), HasSubstr(notice));
  }
  ASSERT_EQ(run("tengen train runs/mine/config.yaml --generations 0 && tengen train alphazero "
                "--generations 0"),
            0);
  EXPECT_THAT(err(), testing::Not(HasSubstr("no effect")));
}

TEST_F(Cli, ARunAndAComparisonGiveTheirCurvesAsAChartAndATable) {
  ASSERT_EQ(run(std::string(kCompare) + "--generations 2 --out all"), 0) << err();
  EXPECT_EQ(run_json("tengen show all --chart all.svg")["chart"], "all.svg");
  EXPECT_THAT(contents(scratch / "all.svg"),
              testing::ContainsRegex("keep_every=5.*Policy loss.*<polyline"));
  EXPECT_EQ(run_json("tengen convert all all.csv")["rows"], 8);
  EXPECT_THAT(contents(scratch / "all.csv"), testing::StartsWith("run,variant,generation,games,"));

  const json last = run_json("tengen show all/keep_every-2_seed-1 --chart one.svg")["metrics"];
  ASSERT_EQ(run("tengen convert all/keep_every-2_seed-1 one.csv"), 0) << err();
  EXPECT_THAT(
      contents(scratch / "one.csv"),
      HasSubstr(fmt::format("\n2,32,{},{},{},", last["positions"].get<int>(),
                            last["seconds"].get<double>(), last["policy_loss"].get<double>())));
  EXPECT_EQ(run("tengen show . --chart none.svg"), 2);
  EXPECT_THAT(err(), HasSubstr("a run or a comparison"));
}

TEST_F(Cli, TuneGivesAPlayerThatEvalTakes) {
  const json tuned =
      run_json("tengen tune greedy,slips=0.9 --vary slips=0..1 --games 100 --game gomoku:9");
  EXPECT_EQ(tuned["wins"].get<int>() + tuned["draws"].get<int>() + tuned["losses"].get<int>(), 20);
  const json match =
      run_json(fmt::format("tengen eval {} greedy,slips=0.9 --games 20 --game gomoku:9",
                           tuned["player"].get<std::string>()));
  EXPECT_GT(match["pairings"][0]["score"], 0.5);
}

TEST_F(Cli, EvalShowsAShutOutAsABoundAndCountsPairs) {
  const json match = run_json("tengen eval greedy random --games 20");
  EXPECT_EQ(match["players"][0]["elo_over"], match["players"][0]["elo_low"]);
  EXPECT_EQ(match["pairings"][0]["pairs"]["win_win"], 10);
  EXPECT_THAT(out(), testing::Not(HasSubstr("elo_under")));
  ASSERT_EQ(run("tengen eval greedy random --games 20"), 0);
  EXPECT_THAT(out(), testing::ContainsRegex("10 win-win.*greedy +over [0-9]+ +a shut-out"));
}

TEST_F(Cli, SharpOpeningsStartNearTheCentre) {
  ASSERT_EQ(run("tengen eval greedy random --games 1 --openings sharp --save game.txt"), 0)
      << err();
  const json moves = run_json("tengen show game.txt")["moves"];
  // The usual first opening is in a corner.
  for (int move = 0; move < 4; ++move)
    EXPECT_THAT(moves[move].get<std::string>(), testing::MatchesRegex("[c-m]([3-9]|1[0-3])"));
}

TEST_F(Cli, ShowLeadsWithTheGainOverTheFirstNet) {
  const json last = run_json(
      "tengen train tictactoe --generations 4 --set selfplay.games=32 --set rating.every=2");
  for (const char* const key : {"rating_wins", "rating_draws", "rating_losses", "self_elo",
                                "self_elo_low", "self_elo_high", "elo"})
    EXPECT_TRUE(last.contains(key)) << key;
  EXPECT_THAT(
      err(),
      testing::ContainsRegex(
          "Elo gained on the first net: .*Elo on the ladder: .*no true Elo scale for tictactoe"));
  EXPECT_NEAR(run_json("tengen show runs/tictactoe")["ratings"].back()["self_elo"],
              last["self_elo"], 0.01);
  ASSERT_EQ(run("tengen show runs/tictactoe"), 0);
  EXPECT_THAT(out(),
              testing::ContainsRegex("Generation 4: .*first net.*Elo gained +on the ladder"));
}

}  // namespace
}  // namespace tengen
