// One run on several real MPI processes.
#include "tests/cli/cli.h"
#include "trainer/storage/run_directory.h"

namespace tengen {
namespace {

class Mpi : public Cli {
 protected:
  void SetUp() override {
    if (std::string_view(TENGEN_MPIEXEC).empty()) GTEST_SKIP() << "built without MPI";
  }

  // Open MPI must be told that it may run as root, and with more ranks than cores.
  static std::string launcher() {
    return "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
           "OMPI_MCA_rmaps_base_oversubscribe=1 "
           "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe " +
           shell_word(TENGEN_MPIEXEC);
  }
  static std::string train(std::string_view more) {
    return fmt::format(
        "tengen train --game gomoku:9 --threads 1 --set selfplay.games=14 --set learner.batch=64 "
        "--set search.simulations=8 --set rating.games=0 {}",
        more);
  }
  static std::string on_ranks(int ranks, std::string_view more) {
    return fmt::format("{} -n {} {}", launcher(), ranks, train(more));
  }

  // Starts two ranks, sends rank `rank` a signal once generation 3 is saved, and waits for the job.
  int signal_rank(int rank, std::string_view signal) {
    scratch.script("rank", "echo $$ > pid${PMI_RANK:-$PMIX_RANK}; exec " +
                               train("--out run --generations 999999"));
    return run(fmt::format(
        "{} -n 2 ./rank & until [ -e run/nets/000003.safetensors ]; do kill -0 $! || exit 99; "
        "sleep 0.01; done; kill -{} $(cat pid{}); wait $!",
        launcher(), signal, rank));
  }

  void expect_to_resume_on(int ranks) {
    const RunDirectory directory(scratch / "run");
    const int saved = directory.states().generations().back();
    const std::string games = contents(directory.games()[saved]);
    EXPECT_GE(saved, 3);
    EXPECT_EQ(
        run_json(on_ranks(ranks, fmt::format("--out run --generations {}", saved + 2)))["games"],
        14 * (saved + 2));
    EXPECT_THAT(err(), testing::Not(HasSubstr("continuing")));
    EXPECT_EQ(contents(directory.games()[saved]), games);
    EXPECT_EQ(std::ssize(directory.load_metrics()), saved + 2);
  }
};

TEST_F(Mpi, RanksLearnFromTheLeadersOfflineGamesAndThenSelfPlay) {
  ASSERT_EQ(run(train("--out source --generations 1 --seed 5")), 0) << err();
  EXPECT_EQ(run_json(on_ranks(2, "--out run --games-from source --generations 2"))["games"], 28);
  EXPECT_EQ(contents(scratch / "run/games/000001.games"),
            contents(scratch / "source/games/000001.games"));
}

TEST_F(Mpi, OneTwoAndFourRanksPlayTheSameGamesAndSumTheSameGradient) {
  for (const int ranks : {1, 2, 4}) {
    // So little reuse makes one step, after which the first moment is a tenth of the gradient.
    ASSERT_EQ(run(on_ranks(ranks,
                           fmt::format("--out {} --generations 1 --set learner.reuse=0.1", ranks))),
              0)
        << err();
    const RunDirectory alone(scratch / "1");
    const RunDirectory shared(scratch / std::to_string(ranks));
    EXPECT_EQ(contents(shared.games()[1]), contents(alone.games()[1]));
    const Optimizer optimizer = load_optimizer(shared.load_state(1).learner, {});
    EXPECT_EQ(optimizer.steps, 1);
    EXPECT_GT(std::ranges::max(optimizer.first_moment), 1e-3);
    EXPECT_THAT(optimizer.first_moment,
                testing::Pointwise(testing::FloatNear(1e-7F),
                                   load_optimizer(alone.load_state(1).learner, {}).first_moment));
  }
  EXPECT_THAT(err(), HasSubstr("4 ranks"));
}

TEST_F(Mpi, RanksThatPlayWhileTheyLearnShareOutTheSameGames) {
  for (const int ranks : {1, 3}) {
    ASSERT_EQ(run(on_ranks(ranks, fmt::format("--out {} --generations 3 --set learner.overlap=true",
                                              ranks))),
              0)
        << err();
  }
  EXPECT_EQ(contents(RunDirectory(scratch / "3").games()[2]),
            contents(RunDirectory(scratch / "1").games()[2]));
}

TEST_F(Mpi, StoppingAndResumingOnAsManyRanksChangesNoByte) {
  const std::string resnet = "--set net.kind=resnet --set net.blocks=1 --set net.channels=8 ";
  for (const char* const more :
       {"whole --generations 3", "parts --generations 2", "parts --generations 3"})
    ASSERT_EQ(run(on_ranks(2, resnet + "--out " + more)), 0) << err();
  EXPECT_EQ(contents(scratch / "parts/latest.safetensors"),
            contents(scratch / "whole/latest.safetensors"));
}

TEST_F(Mpi, AKilledRankEndsTheJobAndLosesNothingCommitted) {
  for (const int rank : {0, 1}) {
    std::filesystem::remove_all(scratch / "run");
    EXPECT_NE(signal_rank(rank, "KILL"), 0);
    expect_to_resume_on(1 + 2 * rank);
  }
}

TEST_F(Mpi, AnInterruptOfAnyRankStopsThemAll) {
  signal_rank(1, "TERM");
  EXPECT_THAT(out(), HasSubstr("Stopped at generation"));
  expect_to_resume_on(2);
}

TEST_F(Mpi, OnlyTheLeaderReadsOrWritesFiles) {
  scratch.script("elsewhere", "mkdir other && cd other && exec tengen train missing.yaml");
  for (const char* const more : {"--generations 1", "--generations 2"}) {
    ASSERT_EQ(run(fmt::format("{} : -n 1 ./elsewhere && rmdir other", on_ranks(1, more))), 0)
        << err();
    EXPECT_THAT(err(), HasSubstr("2 ranks"));
  }
}

TEST_F(Mpi, BadInputGetsOneMessage) {
  EXPECT_EQ(run(on_ranks(3, "--set net.chanels=8")), 2);
  EXPECT_EQ(err().find("net.chanels"), err().rfind("net.chanels"));
  EXPECT_THAT(err(), HasSubstr("net.channels"));
}

TEST_F(Mpi, ATaskOfASlurmStepWithoutMpiTrainsAloneAndSaysWhy) {
  EXPECT_EQ(run("SLURM_STEP_NUM_TASKS=2 " + train("--generations 1")), 0);
  EXPECT_THAT(err(), HasSubstr("SLURM_STEP_NUM_TASKS=2, but the step has no MPI"));
}

}  // namespace
}  // namespace tengen
