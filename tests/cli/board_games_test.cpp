#include <filesystem>

#include "tests/cli/cli.h"

namespace tengen {
namespace {

class AnyBoardGame : public Cli, public testing::WithParamInterface<const char*> {};

TEST_P(AnyBoardGame, EveryCommandWorks) {
  std::filesystem::copy(TENGEN_BINARY_DIR "/libbreakthrough.so", scratch / "pawns.so");
  const std::string game = fmt::format(" --game {}", GetParam());
  const std::string train =
      "tengen train --set selfplay.games=4 --set search.simulations=4 --set rating.games=2 --set "
      "rating.level=1 --set learner.batch=32" +
      game;
  EXPECT_EQ(run_json("tengen check --games 20" + game)["mistakes"].size(), 0U);
  ASSERT_EQ(run(train + " --out whole --generations 2 && " + train + " --out run --generations 1"),
            0)
      << err();
  EXPECT_GT(run_json(train + " --out run --generations 2")["ownership_loss"], 0);
  EXPECT_EQ(contents(scratch / "run/latest.safetensors"),
            contents(scratch / "whole/latest.safetensors"));
  ASSERT_EQ(run(train + " --out tower --generations 1 --set net.kind=resnet --set net.blocks=1"), 0)
      << err();

  scratch.script("engine", fmt::format("PATH={}:$PATH; exec tengen engine run,nodes=4{}",
                                       shell_word(TENGEN_BINARY_DIR), game));
  const std::string match =
      "tengen eval gtp:./engine tower,nodes=4 --games 2 --openings random --out match" + game;
  const json first = run_json(match)["pairings"][0];
  EXPECT_EQ(first["forfeits"], 0);
  EXPECT_EQ(run_json(match)["pairings"][0]["wins"], first["wins"]);
  for (const char* const command :
       {"convert match/games.sgf games.txt", "convert games.txt again.sgf", "convert run run.npz",
        "export run net.onnx", "show again.sgf",
        "analyze again.sgf --at 9 --lines 2 --player run,nodes=20", "solve again.sgf",
        "openings book.txt --count 2 --player uct,nodes=30",
        "eval run,nodes=4,book=games.txt random --games 2 --openings book.txt",
        "play --black beginner --white run,nodes=4"}) {
    EXPECT_EQ(run(fmt::format("tengen {}{}", command, game)), 0) << command << err();
  }
  EXPECT_THAT(out(), testing::ContainsRegex(" wins|draw"));
  EXPECT_EQ(run("tengen train --init run --out other --game gomoku"), 2);
  EXPECT_EQ(run("tengen convert games.txt a.psq" + game), 2);
  EXPECT_EQ(run("tengen engine run --protocol gomocup" + game), 2);
}

INSTANTIATE_TEST_SUITE_P(Games, AnyBoardGame,
                         testing::Values("othello:6", "go:5", "plugin:pawns.so"));

TEST_F(Cli, AStoredCellsNetComputesWhatItDidWhenItWasSaved) {
  const json analysis = run_json("tengen analyze --game othello:6 --moves c2 --player " +
                                 shell_word(TENGEN_SOURCE_DIR "/tests/fixtures/version-3-cells") +
                                 ",nodes=1,precision=float");
  EXPECT_NEAR(analysis["value"].get<double>(), -0.26769, 1e-4);
  EXPECT_NEAR(analysis["candidates"][0]["prior"].get<double>(), 0.33811, 1e-4);
}

TEST_F(Cli, AReviewOfOthelloNamesPassesAndSolveGivesTheScore) {
  const std::string moves = " --game othello --moves d3c3b3b2f5a3a1c1f6";
  EXPECT_EQ(run_json("tengen analyze --review --player net,nodes=2" + moves)["review"][8]["move"],
            "pass");
  EXPECT_EQ(run_json("tengen solve --game othello:4 --moves ''")["score"], -10);
}

TEST_F(Cli, APersonPlaysGoWithUndoThroughACaptureAndAPass) {
  scratch.write("typed", "a2\na1\nb1\npass\nundo\nundo\nb1\na1\npass\npass\n");
  ASSERT_EQ(run("tengen play --game go:5 --black human --white human < typed"), 0) << err();
  EXPECT_THAT(out(),
              testing::ContainsRegex("White passed.*Captures: Black 1.*Captures: Black 0.*a1 is "
                                     "suicide.*Black wins by 17.5.\nMoves: a2a1b1 pass pass"));
}

TEST_F(Cli, TheShippedGoNetFindsAnEmptyBoardOfAnySizeOpenAndAvoidsItsEdge) {
  for (const int side : {7, 9, 13, 19}) {
    const std::string game = fmt::format("go:{}", side);
    const json found = run_json("tengen analyze --moves '' --player net,nodes=8 --game " + game);
    EXPECT_LT(std::abs(found["value"].get<double>()), 0.6) << game;
    const Point move = parse_points(found["best"][0].get<std::string>(), parse_rules(game)).front();
    EXPECT_GE(std::min({move.x(), move.y(), side - 1 - move.x(), side - 1 - move.y()}), 2) << game;
  }
}

TEST_F(Cli, TheShippedNetsAndEveryDifficultyPlayOthelloAndGo) {
  for (const std::string game : {"othello", "othello:6", "go", "go:7"}) {
    const json match = run_json(
        "tengen eval net,nodes=30 uct,nodes=100 --games 6 --openings random --game " + game);
    EXPECT_GE(match["pairings"][0]["wins"], 5) << game;
    EXPECT_EQ(run("tengen play --black hard --white easy --game " + game), 0) << err();
  }
}

}  // namespace
}  // namespace tengen
