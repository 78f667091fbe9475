#include <sys/resource.h>

#include "tests/cli/cli.h"

namespace tengen {
namespace {

constexpr std::string_view kSixOpenings = "h8i9c3\nb2d5\ng7g9k3\nc12e9\nm4l8n2\nf6a1j7\n";

TEST_F(Cli, MirrorImagesOfSixOpeningsAddNoConfidence) {
  scratch.write("six.txt", kSixOpenings);
  const std::string match =
      "tengen eval net,nodes=8 net,nodes=4 --openings six.txt --draw-after 60 ";
  const json once = run_json(match + "--games 12");
  EXPECT_THAT(err(), testing::Not(HasSubstr("run out")));
  const json often = run_json(match + "--games 96");
  EXPECT_THAT(err(), HasSubstr("the openings have run out after 6"));
  EXPECT_EQ(often["pairings"][0]["distinct_openings"], 6);
  const auto width = [](const json& result) {
    return result["players"][0]["elo_high"].get<double>() -
           result["players"][0]["elo_low"].get<double>();
  };
  EXPECT_GT(width(often), 0.8 * width(once));
  ASSERT_EQ(run("tengen eval greedy random --openings six.txt --sprt"), 0);
  EXPECT_THAT(out(), testing::ContainsRegex("96 games.*undecided.*needs more openings"));
}

TEST_F(Cli, ASequentialTestGoesThroughAFileThatBeginsWithMirrorImages) {
  scratch.write("all.txt", fmt::format("a2\nb1\nn1\no2\no14\nn15\nb15\na14\n{}", kSixOpenings));
  const json test = run_json("tengen eval greedy random --openings all.txt --sprt");
  EXPECT_EQ(test["pairings"][0]["distinct_openings"], 7);
}

TEST_F(Cli, FiftyThousandOpeningsTakeLittleMemory) {
  const auto peak_kibibytes_with = [&](int openings) {
    std::string lines;
    for (int number = 0; number < openings; ++number) {
      for (int row = 1, rest = number; row <= 4; ++row, rest /= 15)
        lines += fmt::format("{:c}{}", 'a' + rest % 15, row);
      lines += '\n';
    }
    scratch.write("many.txt", lines);
    EXPECT_EQ(run("tengen eval greedy random --games 2 --openings many.txt"), 0) << err();
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
  };
  const auto with_one = peak_kibibytes_with(1);
  EXPECT_LT(peak_kibibytes_with(50'000) - with_one, 30'000);
}

TEST_F(Cli, AShortShutOutReadsAsPlainWords) {
  ASSERT_EQ(run("tengen eval greedy,name=Ada random --games 6 --save games.sgf"), 0);
  EXPECT_THAT(out(), HasSubstr("Ada won all 6; too few games for a rating."));
  EXPECT_THAT(out() + err(), testing::Not(HasSubstr("over -")));
  EXPECT_THAT(contents(scratch / "games.sgf"), HasSubstr("PB[Ada]"));
}

TEST_F(Cli, MatchesStartFromTheBookButTheLadderFromRandomOpenings) {
  const auto games_of = [&](const std::string& words) {
    EXPECT_EQ(run("rm -f games.txt; tengen eval " + words + " --save games.txt"), 0) << err();
    return contents(scratch / "games.txt");
  };
  EXPECT_EQ(games_of("random random --games 2"),
            games_of("random random --games 2 --openings balanced"));
  EXPECT_NE(games_of("random random --games 2"),
            games_of("random random --games 2 --openings random"));
  EXPECT_EQ(games_of("random --pool 2"), games_of("random --pool 2 --openings random"));
  EXPECT_EQ(games_of("random ladder,level=1 --games 2"),
            games_of("random ladder,level=1 --games 2 --openings random"));
  games_of("random --pool 2 --openings balanced --game renju");
  EXPECT_THAT(err(), HasSubstr("off its scale"));
  EXPECT_THAT(out(), HasSubstr("no true Elo scale for renju"));
}

TEST_F(Cli, OpeningsWritesABookThatEvalReads) {
  EXPECT_EQ(
      run_json(
          "tengen openings book.txt --game renju:11 --count 5 --player net,nodes=100")["openings"],
      5);
  const json match =
      run_json("tengen eval greedy random --game renju:11 --openings book.txt --games 10");
  EXPECT_EQ(match["pairings"][0]["distinct_openings"], 5);
  EXPECT_EQ(run_json("tengen openings tiny.txt --game tictactoe")["openings"], 8);
  EXPECT_THAT(err(), HasSubstr("run out"));
}

TEST_F(Cli, ASequentialTestThatIsKilledThreeTimesEndsLikeAnUnbrokenOne) {
  const std::string test =
      "tengen eval net,nodes=12 net,nodes=6 --draw-after 80 --sprt --elo1 15 --alpha 0.01 --beta "
      "0.1 --out ";
  const json whole = run_json(test + "whole --threads 1");
  EXPECT_EQ(whole["sprt"]["verdict"], "better");
  EXPECT_NEAR(whole["sprt"]["llr_high"], std::log(90), 1e-9);
  EXPECT_THAT(err(), testing::ContainsRegex(R"(\+[0-9]+ =[0-9]+ -[0-9]+  Elo [0-9]+ .*LLR 4)"));
  std::string kept;
  for (int quarter = 1; quarter <= 3; ++quarter) {
    ASSERT_EQ(run(fmt::format("{} parts --threads 2 & until [ $(cat parts/games.jsonl | wc -l) -ge "
                              "{} ]; do sleep 0.001; done; kill -KILL $!; wait $!",
                              test, whole["pairings"][0]["games"].get<int>() * quarter / 8)),
              137);
    // A game that was played again would have other times.
    EXPECT_THAT(contents(scratch / "parts/games.jsonl"), testing::StartsWith(kept));
    kept = contents(scratch / "parts/games.jsonl");
    run("printf '{\"game\":9,\"a' >> parts/games.jsonl");
  }
  const json parts = run_json(test + "parts --threads 2");
  EXPECT_EQ(parts["sprt"], whole["sprt"]);
  EXPECT_EQ(parts["pairings"], whole["pairings"]);
  const std::string lines = contents(scratch / "parts/games.jsonl");
  EXPECT_THAT(lines, testing::StartsWith(kept));
  std::set<int> numbers;
  for (const std::string_view line : split(lines, "\n"))
    EXPECT_TRUE(numbers.insert(json::parse(line)["game"].get<int>()).second);
  EXPECT_EQ(run_json("tengen convert parts/games.sgf games.txt")["games"], numbers.size());
}

TEST_F(Cli, AMatchThatResumesAsksAnEngineAboutNoFinishedGame) {
  scratch.script("counted", "tee -a heard | pbrain-tengen greedy");
  const std::string match = "tengen eval gomocup:./counted random --threads 1 --out kept --games ";
  ASSERT_EQ(run(match + "2 && " + match + "6 && " + match + "6 && grep -c START heard > starts"), 0)
      << err();
  EXPECT_EQ(contents(scratch / "starts"), "6\n");
}

TEST_F(Cli, AMatchKeepsAFileOfGamesThatItCannotRead) {
  const std::string match = "tengen eval greedy random --games 4 --out kept";
  ASSERT_EQ(run(match + " && printf '{\"ga' >> kept/games.jsonl && " + match), 0);
  EXPECT_FALSE(std::filesystem::exists(scratch / "kept/games.jsonl.1"));
  ASSERT_EQ(run("sed -i '2s/,/,\\n/g' kept/games.jsonl"), 0);
  const std::string edited = contents(scratch / "kept/games.jsonl");
  EXPECT_EQ(run_json(match)["pairings"][0]["games"], 4);
  EXPECT_THAT(err(), HasSubstr("games.jsonl:2: it is not a game"));
  EXPECT_EQ(contents(scratch / "kept/games.jsonl.1"), edited);
}

TEST_F(Cli, AMatchOfVersion1Resumes) {
  std::filesystem::copy(TENGEN_SOURCE_DIR "/tests/cli/fixtures/match-1", scratch / "old");
  const std::string lines = contents(scratch / "old/games.jsonl");
  EXPECT_EQ(
      run_json("tengen eval greedy random --game gomoku:9 --openings random --games 6 --out old")
          ["pairings"][0]["games"],
      6);
  EXPECT_THAT(err(), HasSubstr("has 4 finished games"));
  EXPECT_THAT(contents(scratch / "old/games.jsonl"), testing::StartsWith(lines));
}

TEST_F(Cli, EveryKindOfEventResumesToTheSameReport) {
  for (const std::string event :
       {"greedy --pool 12 --game gomoku:9", "greedy random uct,nodes=9 --games 3 --game connect6:9",
        "net,nodes=2 net,nodes=3 --games 4 --opening-rule swap2 --draw-after 30"}) {
    const std::string command = "tengen eval " + event + " --out kept --save games.sgf";
    ASSERT_EQ(run("rm -rf kept games.sgf"), 0);
    const json first = run_json(command);
    const std::string lines = contents(scratch / "kept/games.jsonl");
    EXPECT_EQ(run_json(command), first);
    EXPECT_EQ(contents(scratch / "kept/games.jsonl"), lines);
    // Other records would have moved the first ones there.
    EXPECT_FALSE(std::filesystem::exists(scratch / "games.sgf.1"));
  }
}

TEST_F(Cli, APoolThatGrowsCountsAllItsEarlierGames) {
  const std::string pool =
      "tengen eval greedy greedy,slips=0.1 greedy,slips=0.2 greedy,slips=0.3 --game gomoku:9 --out "
      "kept --save kept/all.txt --pool ";
  for (const int games : {50, 90, 140, 200}) {
    ASSERT_EQ(run(pool + std::to_string(games)), 0) << err();
    EXPECT_EQ(std::ranges::count(contents(scratch / "kept/games.jsonl"), '\n'), games);
  }
}

TEST_F(Cli, NamesAndArgumentsMayHoldCommas) {
  scratch.script("told", "echo \"$@\" > arguments; exec pbrain-tengen greedy");
  const json match = run_json(
      "tengen eval 'gomocup:./told,args=--cores 0,1,name=v2, tuned,ms=900' random --games 2");
  EXPECT_EQ(match["players"][0]["name"], "v2, tuned");
  EXPECT_EQ(contents(scratch / "arguments"), "--cores 0,1\n");
}

TEST_F(Cli, APersonsNameGoesIntoTheRecord) {
  ASSERT_EQ(run("echo h8 | tengen play --black human,name=Ann --white greedy --save game.sgf"), 0)
      << err();
  EXPECT_THAT(contents(scratch / "game.sgf"), HasSubstr("PB[Ann]"));
}

TEST_F(Cli, AMatchsFolderRefusesOtherPlayersAndOtherConditions) {
  const std::string train = "rm -rf run; tengen train tictactoe --generations 0 --out run --seed ";
  const std::string match = "tengen eval run,nodes=2 random --games 2 --out kept ";
  ASSERT_EQ(run(train + "1 && " + match + "&& mkdir mine && touch mine/games.sgf"), 0) << err();
  for (const auto& [command, message] :
       {std::pair(match + "--seed 2", "seed was '1', and is now '2'"),
        std::pair(match + "--openings random", "openings was 'balanced'"),
        std::pair(match + "--draw-after 5", "draw after was 'none'"),
        std::pair(fmt::format("{}2 && {}", train, match), "player 1 was 'net "),
        std::pair(std::string("tengen eval greedy random --out mine"),
                  "games.sgf is not a match's")}) {
    EXPECT_EQ(run(command), 2) << command;
    EXPECT_THAT(err(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace tengen
