// Tests how the programs cope with shells, signals, limits and other people's files.
#include "tests/cli/cli.h"

namespace tengen {
namespace {

constexpr std::string_view kTinyRun =
    "tengen train tictactoe --set selfplay.games=4 --generations 1 ";

TEST_F(Cli, TheHelpBreaksNoExampleAndLeavesNoRaggedNotes) {
  for (const char* const command :
       {"train", "settings", "check", "bench", "eval", "compare", "tune", "play", "serve", "engine",
        "show", "convert", "export", "analyze", "solve"}) {
    ASSERT_EQ(run(fmt::format("tengen {} --help | sed '1,/^Examples:/d'", command)), 0);
    // A line of the notes is full, or ends a sentence.
    EXPECT_THAT(out(),
                testing::MatchesRegex(fmt::format(
                    "( *tengen {}[^\n]*\n)+(\n([^\n]{{60,}}\n|[^\n]*[.]\n)*)?\n*", command)));
  }
}

TEST_F(Cli, NoLibraryIsLoadedFromTheWorkingDirectory) {
  scratch.write("libc.so.6", "This is no library.");
  scratch.write("libstdc++.so.6", "Nor is this.");
  EXPECT_EQ(run("tengen --version"), 0) << err();
  EXPECT_EQ(run("echo END | pbrain-tengen"), 0) << err();
}

TEST_F(Cli, ARunMayBeNamedLikeOptions) {
  ASSERT_EQ(run(std::string(kTinyRun) + "--out lr=0.1,bs=256,nodes=0"), 0) << err();
  EXPECT_EQ(run_json("tengen analyze --moves b2 --player lr=0.1,bs=256,nodes=0,nodes=5")["nodes"],
            5);
  EXPECT_EQ(run("tengen eval lr=0.1,bs=256,nodes=0 random --games 2 --ms 1"), 0) << err();
}

TEST_F(Cli, ARunSharesItsFolderWithAllThatItWouldNotOverwrite) {
  const std::string train = std::string(kTinyRun) + "--out ";
  EXPECT_EQ(run("mkdir -p d/lost+found d/nets && touch d/nets/mine && " + train + "d > d/log"), 0)
      << err();
  for (const std::string file : {"config.yaml", "metrics.jsonl", "latest.safetensors", "states",
                                 "nets/000007.safetensors"}) {
    EXPECT_EQ(run(fmt::format("rm -rf e; mkdir -p e/nets; echo mine > e/{}; {}e", file, train)), 2);
    EXPECT_THAT(err(), HasSubstr("e/" + file + " is not a run's"));
    EXPECT_EQ(contents(scratch / ("e/" + file)), "mine\n");
  }
}

TEST_F(Cli, AnInterruptDoesNotWaitForAStepThatNeverEnds) {
  const std::string train = std::string(kTinyRun) + "--out d";
  ASSERT_EQ(run(train), 0);
  // Reading a generation's games from a pipe that nobody writes to is such a step.
  EXPECT_EQ(run("mv d/games/000001.games kept; mkfifo d/games/000001.games\n"
                "tengen train --out d --generations 2 & exec 3> d/games/000001.games\n"
                "kill -INT $!; wait $!"),
            130);
  EXPECT_THAT(err(), HasSubstr("Stopping."));
}

TEST_F(Cli, AMatchIsSavedAfterAHangUpOrAClosedPipeAndKeepsAnEarlierRecord) {
  scratch.script("quitter", "echo >> started");
  EXPECT_EQ(
      run("env --default-signal=HUP tengen eval gomocup:./quitter random --games 100000 "
          "--threads 1 --save a.sgf &\n"
          "until [ \"$(cat started | wc -l)\" -gt 3 ]; do sleep 0.01; done; kill -HUP $!; wait $!"),
      130);
  const std::string first = contents(scratch / "a.sgf");
  EXPECT_THAT(first, HasSubstr("Forfeit"));
  const std::string match = "tengen eval greedy random --games 6 --save a.sgf";
  run(match + " 2>&1 | true");
  EXPECT_EQ(std::ranges::count(contents(scratch / "a.sgf"), '\n'), 6);
  EXPECT_EQ(contents(scratch / "a.sgf.1"), first);
  EXPECT_EQ(run(match + " --seed 2"), 0);
  EXPECT_THAT(err(), HasSubstr("kept as a.sgf.2"));
}

TEST_F(Cli, ConvertReadsStandardInputAndWritesThroughALink) {
  EXPECT_EQ(run("ln -s real.txt link.txt; printf 'h8\\ni9\\n' | tengen convert - link.txt"), 0);
  EXPECT_THAT(err(), HasSubstr("one turn of the same game"));
  EXPECT_EQ(contents(scratch / "real.txt"), "h8i9\n");
}

TEST_F(Cli, ALimitOnFileSizeGetsAMessage) {
  EXPECT_EQ(run("ulimit -f 20; " + std::string(kTinyRun)), 1);
  EXPECT_THAT(err(), HasSubstr("File too large"));
}

TEST_F(Cli, TheEnginePlaysInTheMemoryThatItCanGet) {
  for (const char* const promised : {"367001600", "0", "4000000000"}) {
    EXPECT_EQ(run(fmt::format("ulimit -v 200000; printf 'START 15\\nINFO max_memory {}\\nINFO "
                              "max_node 99\\nTURN 7,7\\nyxnbest 1\\n' | pbrain-tengen",
                              promised)),
              0);
    // Only a net prints its principal variation.
    EXPECT_THAT(out(), testing::MatchesRegex("OK\n[0-9,]+\nMESSAGE [^\n]*\n[0-9,]+\n"));
  }
}

}  // namespace
}  // namespace tengen
