#include <filesystem>

#include "tests/cli/cli.h"

namespace tengen {
namespace {

const char* const kSmallRun =
    " --set selfplay.games=4 --set search.simulations=4 --set net.layers=1 --set rating.games=0";

class Hex : public Cli {
 protected:
  void SetUp() override {
    std::filesystem::copy(TENGEN_BINARY_DIR "/libhex.so", scratch / "My Hex.so");
  }

  const std::string game = " --game 'plugin:My Hex.so'";
};

TEST_F(Cli, TheShippedNetsPlayTheNewGames) {
  for (const std::string game : {"caro", "caro6", "connect4"}) {
    const json match = run_json("tengen eval net,nodes=50 greedy --games 10 --game " + game);
    EXPECT_GE(match["pairings"][0]["wins"], 8) << game;
  }
}

TEST_F(Cli, TheEnginePlaysCaroByRulesEightAndNine) {
  // The row would be five between two stones at 6,7, and is six at 5,3.
  const std::string board =
      "BOARD\\n2,7,1\\n3,7,1\\n4,7,1\\n5,7,1\\n1,7,2\\n7,7,2\\n1,3,1\\n2,3,1\\n3,3,1\\n4,3,1\\n6,3,"
      "1\\n0,3,2\\n"
      "10,0,2\\n11,0,2\\n12,0,2\\n13,0,2\\n9,0,1\\n0,14,2\\n3,14,2\\n6,14,2\\nDONE\\n";
  for (const auto& [rule, move] : {std::pair(8, "5,3"), std::pair(9, "14,0")}) {
    ASSERT_EQ(
        run(fmt::format("printf 'START 15\\nINFO rule {}\\nINFO max_node 200\\n{}' | pbrain-tengen",
                        rule, board)),
        0);
    EXPECT_EQ(out(), fmt::format("OK\n{}\n", move));
  }
}

TEST_F(Cli, AnalyzeReportsTheShareOfATestThatIsRight) {
  scratch.write("test.tsv", "moves\tresult\tright\n121212\twin\t1\n121212\twin\t7\n");
  const std::string command = "tengen analyze test.tsv --game connect4 --player net,nodes=20";
  ASSERT_EQ(run(command), 0) << err();
  EXPECT_EQ(out(), "2. a1b1a2b2a3b3: played a4, not g1\nRight in 1 of 2 positions: 50.0%.\n");
  ASSERT_EQ(run(command + " --json | tail -n 1"), 0);
  EXPECT_EQ(json::parse(out())["share"], 0.5);
}

TEST_F(Cli, ConnectFourIsPlayedByColumns) {
  ASSERT_EQ(
      run("printf '1\\n2\\n9\\n1\\n2\\nc3\\n1\\n2\\n1\\n' | tengen play human --game connect4"), 0);
  EXPECT_THAT(out(), HasSubstr("there is no column 9"));
  EXPECT_THAT(out(), HasSubstr("falls to c1"));
  EXPECT_THAT(out(), HasSubstr("Black wins.\nMoves: a1b1a2b2a3b3a4"));
}

TEST_F(Cli, PonsTestsAreSolvedWithoutAFlag) {
  scratch.write("pons.txt", "121212 18\n44553 -18\n");
  ASSERT_EQ(run("tengen solve pons.txt"), 0) << err();
  EXPECT_THAT(out(), testing::ContainsRegex("1. Black to move: win.*2. White to move: loss"));
}

TEST_F(Cli, UnknownRulesAreQuoted) {
  scratch.write("a.sgf", "(;RU[Pente];B[hh])");
  ASSERT_EQ(run("tengen show a.sgf"), 0);
  EXPECT_THAT(err(),
              testing::AllOf(HasSubstr("RU[Pente]"), testing::Not(HasSubstr("does not state"))));
}

TEST_F(Cli, ALibraryIsWrittenInTheEncodingThatIsNamed) {
  scratch.write("a.sgf", "(;RU[4]C[Пётр];B[hh])");
  ASSERT_EQ(run("tengen convert a.sgf a.lib --encoding CP1251"), 0) << err();
  EXPECT_THAT(contents(scratch / "a.lib"), HasSubstr("\xCF\xB8\xF2\xF0"));
  ASSERT_EQ(run("tengen convert a.lib b.sgf --encoding CP1251"), 0) << err();
  EXPECT_THAT(contents(scratch / "b.sgf"), HasSubstr("C[Пётр]"));
  EXPECT_EQ(run("tengen convert a.sgf b.lib --encoding UTF-16"), 2);
}

TEST_F(Cli, ThePrintedCommandResumesWithTheSameOfflineGames) {
  const std::string train = fmt::format("tengen train tictactoe{} ", kSmallRun);
  ASSERT_EQ(run(train + "--out 'my source' --generations 2 --seed 5"), 0) << err();
  ASSERT_EQ(run(train + "--out run --generations 1 --games-from 'my source' > printed && "
                        "sed -n 's/^Resume it: *//p' printed | sh"),
            0)
      << err();
  EXPECT_EQ(contents(scratch / "run/games/000002.games"),
            contents(scratch / "my source/games/000002.games"));
}

TEST_F(Hex, EveryCommandWorks) {
  EXPECT_EQ(run_json("tengen check --games 50" + game)["draws"], 0);
  EXPECT_EQ(run_json("tengen train --out run --generations 1" + game + kSmallRun)["generation"], 1);
  EXPECT_EQ(run_json("tengen train --out run --generations 2 --set rating.games=4 --set "
                     "rating.every=1 --set rating.level=2" +
                     game)["generation"],
            2);
  EXPECT_EQ(run_json("tengen eval run,nodes=4 uct,nodes=50 --games 2 --save g.sgf" + game)["game"],
            "plugin:hex:7x7");
  EXPECT_EQ(run("tengen analyze g.sgf --review --player run,nodes=4" + game), 0) << err();
  EXPECT_EQ(run_json("tengen solve --moves a1b1a2b2a3b3a4b4a5b5a6b6" + game)["result"], "win");
  EXPECT_EQ(run("tengen play --black beginner --white run,nodes=4" + game), 0) << err();
  EXPECT_THAT(out(), HasSubstr(" wins."));
  EXPECT_EQ(run_json("tengen compare --vary learner.rate=0.01,0.02 --seeds 1 --generations 1 "
                     "--games 2 --out both" +
                     game + kSmallRun)["variants"]
                .size(),
            2U);
  EXPECT_EQ(run("tengen eval run alphabeta" + game), 2);
  EXPECT_THAT(err(), HasSubstr("use uct"));
  EXPECT_EQ(run("tengen train gomoku --out rows" + game), 2);
  EXPECT_THAT(err(), HasSubstr("use cells or resnet"));
}

TEST_F(Hex, NoFileLoadsItAndARunWithoutItIsLeftWhole) {
  ASSERT_EQ(run("tengen train --out run --generations 1" + game + kSmallRun), 0) << err();
  ASSERT_EQ(run("cp -r run copy && tengen convert run g.sgf" + game), 0) << err();
  scratch.write("hex.yaml", "game: plugin:My Hex.so\n");
  scratch.write("path.sgf", "(;RU[plugin:My Hex.so];B[aa])");
  for (const char* const command :
       {"train --out run --generations 2", "train hex.yaml", "eval run", "show run", "show g.sgf",
        "show path.sgf", "convert run other.sgf", "play run", "train --init run --out other"}) {
    EXPECT_EQ(run(fmt::format("tengen {}", command)), 2) << command;
    EXPECT_THAT(err(), testing::ContainsRegex("pass --game '?plugin:")) << command;
  }
  EXPECT_EQ(run("diff -r run copy"), 0) << out();
}

}  // namespace
}  // namespace tengen
