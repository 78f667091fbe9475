#include "tests/cli/cli.h"

namespace tengen {
namespace {

constexpr std::string_view kTrain =
    "tengen train tictactoe --threads 2 --set selfplay.games=32 --generations ";

TEST_F(Cli, TrainsAPresetFromAnyDirectoryThenEvaluatesPlaysAndConvertsIt) {
  ASSERT_EQ(run(std::string(kTrain) + "2"), 0) << err();
  EXPECT_THAT(err(), HasSubstr("generation 2/2"));
  EXPECT_THAT(out(), HasSubstr("tengen play runs/tictactoe"));
  EXPECT_EQ(run_json("tengen train --out runs/tictactoe --generations 3")["games"], 96);
  EXPECT_EQ(run_json("tengen show runs/tictactoe")["generation"], 3);

  const json match =
      run_json("tengen eval runs/tictactoe,nodes=200 random --games 10 --save games.sgf");
  EXPECT_EQ(match["pairings"][0]["games"], 10);
  EXPECT_GT(match["pairings"][0]["score"], 0.5);
  EXPECT_LT(match["players"][0]["elo_low"], match["players"][0]["elo_high"]);
  EXPECT_EQ(run_json("tengen convert games.sgf games.txt")["games"], 10);
  EXPECT_EQ(run_json("tengen convert runs/tictactoe selfplay.txt")["games"], 96);
  EXPECT_EQ(
      run_json("tengen eval runs/tictactoe,nodes=2 --checkpoints --games 2")["players"].size(), 9U);
  EXPECT_EQ(run("echo b2 | tengen play runs/tictactoe,nodes=9"), 0);
  EXPECT_THAT(out(), HasSubstr("White plays"));
}

TEST_F(Cli, ARunThatIsKilledOrInterruptedEndsWithTheSameBytes) {
  const auto signal_after = [&](std::string_view signal, int generation) {
    return run(
        fmt::format("{}999999 --out parts & until [ -e parts/games/{:06}.games ]; do sleep 0.001; "
                    "done; kill -{} $!; wait $!",
                    kTrain, generation, signal));
  };
  EXPECT_EQ(signal_after("KILL", 3), 137);
  EXPECT_EQ(signal_after("INT", run_json("tengen show parts")["generation"].get<int>() + 5), 130);
  EXPECT_THAT(out(), HasSubstr("Stopped at generation"));
  const int total = run_json("tengen show parts")["generation"].get<int>() + 5;
  ASSERT_EQ(run(fmt::format("{0}{1} --out parts && {0}{1} --out whole", kTrain, total)), 0)
      << err();
  EXPECT_EQ(contents(scratch / "parts/latest.safetensors"),
            contents(scratch / "whole/latest.safetensors"));
}

TEST_F(Cli, ARunFromAnotherNetIsNamedAfterItsGameAndResumesWithTheSameCommand) {
  ASSERT_EQ(run("tengen train --set game=mnk:4x4x3 --set net.channels=48 --generations 0"), 0);
  const std::string train = "tengen train --game tictactoe --init runs/mnk-4x4x3 --generations ";
  EXPECT_EQ(run(train + "1 && " + train + "2"), 0) << err();
  EXPECT_EQ(run_json("tengen show runs/tictactoe")["channels"], 48);
  // As a run of the first release would be, whose preset names another shape.
  EXPECT_EQ(run("tengen train tictactoe --init runs/mnk-4x4x3 --generations 2"), 0) << err();
}

TEST_F(Cli, ARunFromAnotherNetHasTheSizesThatAreNamedAndOtherwiseTheNets) {
  const std::string shape = " --set net.channels=48 --set net.layers=2 --set net.sites=64";
  ASSERT_EQ(run("tengen train --generations 0" + shape), 0);
  const std::string from = " --init runs/gomoku --generations 0";
  ASSERT_EQ(run("tengen train gomoku-strong --set net.layers=3" + from), 0) << err();
  const json grown = run_json("tengen show runs/gomoku-strong");
  EXPECT_EQ(grown["layers"], 3);
  EXPECT_EQ(grown["channels"], 48);
  ASSERT_EQ(run("tengen train alphazero" + from), 0) << err();
  EXPECT_THAT(err(), HasSubstr("pupil.safetensors"));
  EXPECT_EQ(run_json("tengen show runs/alphazero/pupil.safetensors")["kind"], "resnet");
}

TEST_F(Cli, Connect6GetsItsLongerGamesWithoutAConfig) {
  ASSERT_EQ(run("tengen train --game connect6 --generations 0"), 0) << err();
  EXPECT_THAT(contents(scratch / "runs/connect6/config.yaml"), HasSubstr("max_stones: 160"));
}

TEST_F(Cli, ARunOfALinesNetResumesUnderThePresetThatItBeganWith) {
  const std::string train =
      "tengen train gomoku-strong --set selfplay.games=2 --set rating.games=0 --generations ";
  ASSERT_EQ(run(train + "1 --set net.kind=lines --set net.layers=3 --set net.growth=none"), 0)
      << err();
  ASSERT_EQ(run(train + "2"), 0) << err();
  EXPECT_THAT(err(), testing::Not(HasSubstr("net.growth")));
  EXPECT_EQ(run_json("tengen show runs/gomoku-strong")["kind"], "lines");
}

TEST_F(Cli, PathsMayHaveSpacesAndChineseCharacters) {
  scratch.write("我的 设置.yaml", "\xEF\xBB\xBFgame: tictactoe\r\nselfplay:\r\n  games: 4\r\n");
  EXPECT_EQ(run_json("tengen train '我的 设置.yaml' --generations 1")["games"], 4);
  EXPECT_EQ(run_json("tengen convert 'runs/我的 设置' '棋 谱.sgf'")["games"], 4);
  EXPECT_EQ(run_json("tengen eval 'runs/我的 设置,nodes=9' random --games 2")["game"], "tictactoe");
}

TEST_F(Cli, BadInputGetsStatusTwoAndOneMessageBeforeAnyWork) {
  for (const auto& [command, message] :
       {std::pair("train --set net.chanels=8", "net.channels"), std::pair("trian", "'train'"),
        std::pair("train --device cuda:99", "--device"),
        std::pair("eval net --device gpu", "cuda:N"),
        std::pair("eval greedy random --games 0", "--games"),
        std::pair("show --moves h8h8", "move 2"),
        std::pair("eval greedy random --save no/such.sgf", "no/such.sgf"),
        std::pair("show missing.sgf", "missing.sgf")}) {
    EXPECT_EQ(run(std::string("tengen ") + command), 2) << command;
    EXPECT_THAT(err(), HasSubstr(message));
    EXPECT_EQ(std::ranges::count(err(), '\n'), 1);
    EXPECT_EQ(out(), "");
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "runs"));
  EXPECT_EQ(run("tengen"), 2);
  EXPECT_THAT(err(), HasSubstr("a command is needed\n\n"));
}

TEST_F(Cli, ShowSolveAndAnalyzeGiveTheirDocumentedJson) {
  EXPECT_EQ(run_json("tengen show --game renju --moves 'G8 a1,i8a3h7a5h9a7'"),
            json::parse(R"({"game": "renju", "width": 15, "height": 15,
      "moves": ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"], "to_move": "black", "result": null, "forbidden": ["h8"]})"));
  const json solved = run_json("tengen solve --moves a1o1a2o3a3o5a4o7");
  EXPECT_EQ(solved["result"], "win");
  EXPECT_EQ(solved["line"], json({"a5"}));
  EXPECT_EQ(run_json("tengen solve --moves h8i9 --ms 0")["reason"], "time");
  const std::string analyze = "tengen analyze --moves h8i9 --player net,nodes=50,memory=2 ";
  const json focused = run_json(analyze + "--only 'A1, b2 c3' --exclude b2 --lines 2");
  EXPECT_EQ(focused["candidates"].size(), 2U);
  EXPECT_EQ(focused["stopped_by"], "nodes");
  EXPECT_EQ(run(analyze + "--only a1 --exclude a1"), 2);
  EXPECT_THAT(err(), HasSubstr("every move is excluded"));
  EXPECT_EQ(run_json("tengen analyze --moves h8i9 --player alphabeta,depth=1")["stopped_by"],
            "depth");
  const json analysis =
      run_json("tengen analyze --moves a1o1a2o3a3o5a4o7 --player net,nodes=50 --review");
  EXPECT_EQ(analysis["best"], json({"a5"}));
  EXPECT_EQ(analysis["value"], 1);
  EXPECT_EQ(analysis["candidates"][0]["line"], json({"a5"}));
  EXPECT_EQ(analysis["review"][7]["mistake"], true);
}

TEST_F(Cli, BenchReportsEachPart) {
  const json speeds = run_json("tengen bench tictactoe --seconds 0.01 --threads 1");
  for (const char* const key : {"threads", "simd", "evals_per_s", "selfplay_sims_per_s",
                                "train_samples_per_s", "alphabeta_nodes_per_s", "uct_sims_per_s"}) {
    EXPECT_TRUE(speeds.contains(key)) << key;
  }
}

TEST_F(Cli, OurOwnEnginesPlayWholeGamesOverBothProtocols) {
  scratch.script("six", "exec tengen engine alphabeta,level=1 --protocol connect6");
  const std::string pbrain = shell_word("gomocup:" TENGEN_BINARY_DIR "/pbrain-tengen,nodes=20");
  for (const std::string& players :
       {pbrain + " random --game renju:13x11", std::string("connect6:./six,depth=1 random")}) {
    const json pairing = run_json("tengen eval --games 2 " + players)["pairings"][0];
    EXPECT_EQ(pairing["wins"], 2);
    EXPECT_EQ(pairing["forfeits"], 0);
  }
}

TEST_F(Cli, AnEnginesHelpersEndEvenIfTengenIsKilled) {
  scratch.script("stuck", "sleep 600 & read -r line; echo $! > helper; wait");
  EXPECT_EQ(run("tengen eval gomocup:./stuck greedy --threads 1 & until [ -s helper ]; do sleep "
                "0.01; done; kill -KILL $!\n"
                "for wait in $(seq 1000); do grep -qs '(sleep) [RS]' /proc/$(cat helper)/stat || "
                "exit 0; sleep 0.01; done; exit 1"),
            0);
}

TEST_F(Cli, PbrainNeedsNoLibTorchAndKeepsQuiet) {
  EXPECT_EQ(run("ldd \"$(command -v pbrain-tengen)\""), 0);
  EXPECT_THAT(out(), testing::Not(HasSubstr("torch")));
  EXPECT_EQ(run("printf 'START 15\\r\\nEND\\r\\n' | pbrain-tengen"), 0);
  EXPECT_EQ(out() + err(), "OK\n");
}

}  // namespace
}  // namespace tengen
