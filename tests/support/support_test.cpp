#include <atomic>
#include <set>
#include <thread>

#include "support/crew.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

TEST(Random, DerivedSeedsAreAllDifferent) {
  std::set<std::uint64_t> seeds;
  for (int seed = 0; seed < 20; ++seed) {
    for (int label = 0; label < 400; ++label)
      seeds.insert(derive_seed(seed, label / 20, label % 20));
  }
  EXPECT_EQ(seeds.size(), 8000U);
}

TEST(Workers, AnExceptionStopsTheOthersAndComesOut) {
  const auto work = [](int worker, const std::stop_token& stop) {
    if (worker == 2) throw std::logic_error("broken");
    while (!stop.stop_requested()) std::this_thread::yield();
  };
  EXPECT_THROW(run_workers(4, {}, work), std::logic_error);
}

TEST(Crew, RunsEachJobOnceOnEveryWorkerAndOutlivesAFailure) {
  Crew crew(3);
  std::vector<int> jobs(3);
  const auto count = [&](int worker) {
    if (++jobs[worker] == 50 && worker == 1) throw std::logic_error("broken");
  };
  for (int job = 1; job < 50; ++job) crew.run(count);
  EXPECT_THROW(crew.run(count), std::logic_error);
  crew.run(count);
  EXPECT_THAT(jobs, ElementsAre(51, 51, 51));
}

TEST(Files, AWriteReplacesTheWholeFileAndLeavesNoScratch) {
  const Scratch scratch;
  write_file_atomically(scratch.write("file", "a longer old text"), "new");
  EXPECT_EQ(contents(scratch / "file"), "new");
  EXPECT_FALSE(std::filesystem::exists(scratch_path(scratch / "file")));
}

TEST(Files, EndlessInputIsRefusedAtTheLimit) {
  EXPECT_THAT(error_of([] { read_file("/dev/zero", kMebibyte); }), HasSubstr("limit of 1 MiB"));
}

TEST(Text, NumbersMustBeWholeTextsInRange) {
  EXPECT_EQ(parse_number(" +12 ", 0, 20), 12);
  for (const char* const text : {"12x", "", "21", "1.5", "99999999999999999999"}) {
    EXPECT_THAT(error_of([&] { parse_number(text, 0, 20); }), HasSubstr("from 0 to 20")) << text;
  }
  EXPECT_THAT(error_of([] { parse_number("nan", 0.0, 1.0); }), HasSubstr("from 0"));
}

TEST(Text, UsersTextStaysText) {
  EXPECT_EQ(shell_word("runs/a"), "runs/a");
  EXPECT_EQ(shell_word("a b;'$x"), "'a b;'\\''$x'");
  EXPECT_EQ(quote("a\x1b[2J"), "'a?[2J'");
}

}  // namespace
}  // namespace tengen
