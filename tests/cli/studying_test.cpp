// Reviewing and resuming games, and the advice that a wrong word gets.
#include "tests/cli/cli.h"

namespace tengen {
namespace {

TEST_F(Cli, AnalyzeTakesAnyPositionOfAGameAndSavesItsReview) {
  scratch.write("game.sgf", "(;GM[4]SZ[3]RU[tictactoe]PB[Ann];B[bb];W[bc]C[Mine];B[ac];W[ca])");
  const std::string analyze = "tengen analyze game.sgf --game tictactoe --player perfect ";
  EXPECT_EQ(run_json(analyze + "--at 0")["result"], "draw");
  EXPECT_EQ(run_json(analyze + "--at 2")["result"], "win");
  EXPECT_EQ(run_json(analyze + "--at 3 --review")["review"].size(), 3U);
  EXPECT_EQ(run(analyze + "--at 5"), 2);
  EXPECT_THAT(err(), HasSubstr("the game has only 4 moves"));
  EXPECT_EQ(run(analyze + "--save reviewed.sgf"), 2);

  const json review = run_json(analyze + "--review --save reviewed.sgf")["review"];
  EXPECT_EQ(review[1]["line"].size(), 5U);
  EXPECT_EQ(review[3]["already_lost"], true);
  EXPECT_THAT(
      contents(scratch / "reviewed.sgf"),
      testing::AllOf(HasSubstr("PB[Ann]"), HasSubstr("Mine\nReview: "), HasSubstr("BM[1]")));
  EXPECT_EQ(run_json("tengen show reviewed.sgf")["moves"], json({"b2", "b1", "a1", "c3"}));
}

TEST_F(Cli, APositionWithItsScoreIsATestForSolveAndAnalyze) {
  scratch.write("win.txt", "4455 18\n");
  EXPECT_EQ(run_json("tengen solve win.txt")["right"], true);
  scratch.write("wrong.txt", "4455 -2\n");
  ASSERT_EQ(run("tengen solve wrong.txt"), 0);
  EXPECT_THAT(out(), testing::AllOf(HasSubstr("win in 3"), HasSubstr("the file says loss")));
  // These players prove nothing, so the solver judges their moves.
  ASSERT_EQ(run("tengen analyze win.txt --player greedy"), 0);
  EXPECT_THAT(out(), HasSubstr("Right in 1 of 1"));
  scratch.write("many.txt", "4455 18\n3344 18\n2233 18\n");
  ASSERT_EQ(run("tengen analyze many.txt --player random"), 0);
  EXPECT_THAT(out(), HasSubstr("which is not a win"));
}

TEST_F(Cli, MultiPvLinesAreNumbered) {
  const std::string analyze = "tengen analyze --moves h8 --player net,nodes=200 --lines 2";
  const json candidates = run_json(analyze)["candidates"];
  EXPECT_EQ(candidates[1]["multipv"], 2);
  EXPECT_FALSE(candidates[2].contains("multipv"));
  ASSERT_EQ(run(analyze), 0);
  EXPECT_THAT(out(), testing::ContainsRegex("\n 1\\. [a-o][0-9][^\n]*\n 2\\. [^\n]*\n    [a-o]"));
}

TEST_F(Cli, APipeMayAskForAReviewAfterTheGameButNeedNotClose) {
  const std::string play = "tengen play human --game tictactoe";
  const std::string moves = R"(b2\nb1\na1\nc3\na3\na2\nc1\n)";
  ASSERT_EQ(run("printf '" + moves + R"(review\nsave seen.sgf\n' | )" + play), 0) << err();
  EXPECT_THAT(out(), HasSubstr("1 mistake.\nMove 2, White's b1, is a mistake"));
  EXPECT_THAT(contents(scratch / "seen.sgf"), HasSubstr("BM[1]"));
  ASSERT_EQ(run("mkfifo open && exec 3<>open && printf '" + moves + "' >&3 && " + play + " <&3"),
            0);
  EXPECT_THAT(out(), testing::EndsWith("Moves: b2b1a1c3a3a2c1\n"));
  ASSERT_EQ(run("echo review | " + play), 0);
  EXPECT_THAT(out(), HasSubstr("a review is for a game that is over"));
}

TEST_F(Cli, ASavedGameResumesWithItsPlayersRulesClocksAndEarlierGames) {
  scratch.write("games.sgf",
                "(;GM[4]SZ[9];B[aa]C[Earlier])\n"
                "(;GM[4]SZ[11]RU[4]PB[easy]PW[human]TM[6000]OT[100 fischer]"
                ";B[ff]BL[5400];W[fe]WL[3600];B[gg]BL[4800])");
  ASSERT_EQ(run(R"(printf 'undo\nredo\na1\n' | tengen play games.sgf --save games.sgf)"), 0)
      << err();
  EXPECT_THAT(out(), testing::AllOf(HasSubstr("renju:11. Black (X): easy. White (O): you."),
                                    HasSubstr("Black 80:00, White 60:00"), HasSubstr("Black plays"),
                                    HasSubstr("Moves: f6f7g5a1")));
  EXPECT_THAT(contents(scratch / "games.sgf"),
              testing::ContainsRegex(R"(Earlier.*W\[ak\]WL\[3(69|70))"));
  ASSERT_EQ(run("tengen play greedy games.sgf"), 0);
  EXPECT_THAT(out(), HasSubstr("Black (X): greedy. White (O): you."));
}

TEST_F(Cli, ClocksThatDifferResumeAsRecordedUnlessAFlagRestartsThem) {
  scratch.write("a.sgf",
                "(;GM[4]SZ[15]PB[human]PW[greedy,clock=9000000];B[hh]BL[6000];W[ii]WL[3000])");
  std::filesystem::permissions(scratch / "a.sgf", std::filesystem::perms::owner_all);
  ASSERT_EQ(run("tengen play a.sgf"), 0) << err();
  EXPECT_THAT(out(), HasSubstr("Black 100:00, White 50:00"));
  ASSERT_EQ(run("tengen play a.sgf greedy --clock 70+5"), 0) << err();
  EXPECT_THAT(out(), HasSubstr("Black 70:00, White 70:00"));
}

TEST_F(Cli, AGameOrAReviewIsSavedThoughAnInterruptOrAnErrorFollows) {
  // The comments keep the dialogue from ending by itself.
  ASSERT_EQ(
      run("mkfifo open && exec 3<>open && printf 'a1\\nresign\\n' >&3\n"
          "tengen play easy --save game.sgf <&3 & until [ -s game.sgf ]; do echo comment >&3; "
          "sleep 0.05; done; kill -KILL $!"),
      0);
  EXPECT_THAT(contents(scratch / "game.sgf"), HasSubstr("Resign"));

  const std::string review = "tengen analyze --game tictactoe --player perfect --review ";
  scratch.write("bad.txt", "b2b1a1\nb2b2\n");
  EXPECT_EQ(run(review + "bad.txt --save part.sgf"), 2);
  EXPECT_THAT(contents(scratch / "part.sgf"), HasSubstr("BM[1]"));
  scratch.write("two.txt", "b2b1a1\nb2a1\n");
  EXPECT_EQ(run(review + "two.txt --at 3 --save both.sgf"), 0);
  EXPECT_THAT(err(), HasSubstr("game 2 has fewer than 3 moves"));

  // The first game is over and needs no search, and the second would take for ever.
  scratch.write("slow.sgf", "(;GM[4]SZ[15]AB[aa][ab][ac][ad];B[ae])(;GM[4]SZ[15];B[hh]C[Second])");
  EXPECT_EQ(run("tengen analyze slow.sgf --review --ms 1e8 --save all.sgf >seen & "
                "until [ -s seen ]; do sleep 0.01; done; kill -TERM $!; wait $!"),
            130);
  EXPECT_THAT(contents(scratch / "all.sgf"), testing::ContainsRegex("Review: .*Second"));

  scratch.write("set.sgf", "(;GM[4]SZ[15]AB[hh]PL[W])");
  EXPECT_EQ(run("echo a1 | tengen play set.sgf easy --save set.txt"), 2);
  EXPECT_EQ(out(), "");
}

TEST_F(Cli, AGameResumesUnderItsOpeningRuleWithTheSeatsAsTheyWereChosen) {
  ASSERT_EQ(
      run(R"(printf 'h8 a1 i8\n' | tengen play net,nodes=20 --opening-rule swap2 --save a.sgf)"),
      0);
  ASSERT_THAT(out(), HasSubstr("White (O): you"));
  ASSERT_EQ(run("echo h9 | tengen play a.sgf"), 0) << err();
  EXPECT_THAT(out(),
              testing::ContainsRegex("Black .X.: net,nodes=20. White .O.: you.*Black plays"));
}

TEST_F(Cli, ARecordNamesPeopleButStartsNoProgram) {
  scratch.write("people.sgf", "(;GM[4]SZ[15]PB[Ann]PW[Ben];B[hh])");
  ASSERT_EQ(run("tengen play people.sgf --save kept.sgf"), 0);
  EXPECT_THAT(contents(scratch / "kept.sgf"),
              testing::AllOf(HasSubstr("PW[Ben]"), HasSubstr("Black was Ann up to move 1.")));
  EXPECT_THAT(out(), HasSubstr("Black (X): net. White (O): you."));
  EXPECT_THAT(err(), HasSubstr("in place of 'Ann'"));
  scratch.script("engine", "touch started");
  scratch.write("program.sgf", "(;GM[4]SZ[15]PB[human]PW[gomocup:./engine];B[hh])");
  EXPECT_EQ(run("tengen play program.sgf"), 2);
  EXPECT_THAT(err(), HasSubstr("give --white gomocup:./engine"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "started"));
  EXPECT_EQ(run("tengen play program.sgf --white human"), 0);
}

TEST_F(Cli, AWrongWordGetsTheRightAdviceOrNone) {
  scratch.script("pbrain-mine", "exit");
  for (const auto& [words, advice] :
       {std::pair("review game.sgf", "'analyze FILE --review'"),
        {"analyse", "'analyze'"},
        {"xyzzy", "'xyzzy'; --help"},
        {"play renju", "--game renju"},
        {"play connect6 medium", "--game connect6"},
        {"play medum", "'medium'"},
        {"eval net easy", "greedy,slips=0.1"},
        {"eval net ./pbrain-mine", "gomocup:./pbrain-mine"},
        {"eval net alphabta", "'alphabeta'"},
        {"eval net minimax", "did you mean 'alphabeta'"},
        {"resume", "'train'"},
        {"play easy --black net --white net", "at most two of"},
        {"play --moves h8 --opening-rule pro", "at most one of"},
        {"eval net uct --openings random --opening-rule pro", "with --openings"},
        {"eval net,cpuct=2", "did you mean exploration"},
        {"train --set lr=0.1", "'learner.rate'"},
        {"train --set search.cpuct=2", "'search.exploration'"},
        {"train --set xyzzy=2", "'tengen settings'"},
        {"eval net,clock=5+3", "of milliseconds"},
        {"play --clock 600000", "of minutes"},
        {"play --clock 5+x", "of seconds"}}) {
    EXPECT_EQ(run(std::string("tengen ") + words), 2) << words;
    EXPECT_THAT(err(), HasSubstr(advice));
  }
  ASSERT_EQ(run("tengen help solve"), 0);
  EXPECT_THAT(out(), HasSubstr("tengen solve --moves"));
}

}  // namespace
}  // namespace tengen
