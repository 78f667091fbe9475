#include <atomic>
#include <set>
#include <thread>

#include "support/control_groups.h"
#include "support/file_lines.h"
#include "support/parallel.h"
#include "support/platform/durable_files.h"
#include "support/platform/system.h"
#include "support/text.h"
#include "support/thread_pool.h"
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

TEST(Workers, ReportTheFailureOfTheLowestIndexEvenIfItComesLast) {
  std::atomic<bool> later_has_failed = false;
  const auto work = [&](int index) {
    if (index == 5) later_has_failed = true;
    while (index == 3 && !later_has_failed) std::this_thread::yield();
    if (index == 3 || index == 5) throw std::logic_error(std::to_string(index));
  };
  EXPECT_THAT([&] { for_each_index(100, 2, work); },
              testing::ThrowsMessage<std::logic_error>(testing::StrEq("3")));
}

TEST(ThreadPool, RunsEachJobOnceOnEveryWorkerAndOutlivesAFailure) {
  ThreadPool pool(3);
  std::vector<int> jobs(3);
  const auto count = [&](int worker) {
    if (++jobs[worker] == 50 && worker == 1) throw std::logic_error("broken");
  };
  for (int job = 1; job < 50; ++job) pool.run(count);
  EXPECT_THROW(pool.run(count), std::logic_error);
  pool.run(count);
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
  for (const char* const text : {"400_000", "4e5", "0.4E+6", "400000.0"})
    EXPECT_EQ(parse_number(text, 0, 1'000'000), 400'000) << text;
  for (const char* const text :
       {"12x", "", "_1", "1e-1", "1e99", "nan", "21", "1.5", "99999999999999999999"}) {
    EXPECT_THAT(error_of([&] { parse_number(text, 0, 20); }), HasSubstr("from 0 to 20")) << text;
  }
  EXPECT_THAT(error_of([] { parse_number("nan", 0.0, 1.0); }), HasSubstr("from 0"));
}

TEST(Text, UsersTextStaysText) {
  EXPECT_EQ(shell_word("runs/a"), "runs/a");
  EXPECT_EQ(shell_word("a b;'$x"), "'a b;'\\''$x'");
  EXPECT_EQ(quote("a\x1b[2J"), R"('a\x1b[2J')");
  EXPECT_EQ(printable("棋 \"a\\b\"\n\xC2\x9B"), R"(棋 "a\b"\n\x9b)");
}

TEST(Files, SavingWritesThroughLinksAndKeepsWhatWasThere) {
  namespace fs = std::filesystem;
  const Scratch scratch;
  fs::create_symlink("target", scratch / "link");
  std::vector<std::string> news;
  const Notify notify = [&](const std::string& words) { news.push_back(words); };
  save_file(scratch / "link", "first", notify);
  fs::permissions(scratch / "target", fs::perms::owner_all);
  save_file(scratch / "link", "first", notify);
  save_file(scratch / "link", "other", notify);
  save_file_by(scratch / "link", notify,
               [](const fs::path& file) { write_file_atomically(file, "third"); });
  EXPECT_THAT(news,
              testing::ElementsAre(testing::EndsWith("target.1"), testing::EndsWith("target.2")));
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_EQ(fs::status(scratch / "target").permissions(), fs::perms::owner_all);
  EXPECT_EQ(contents(scratch / "target.1") + contents(scratch / "target.2") +
                contents(scratch / "target"),
            "firstotherthird");
}

TEST(Files, LinesAreTheSameForwardsAndBackwards) {
  const Scratch scratch;
  Random random(1);
  for (int file = 0; file < 20; ++file) {
    std::string text;
    std::vector<std::string> expected;
    for (int line = 0; line < 10 * file; ++line) {
      const bool is_overlong = random.below(30) == 0;
      const std::string content(is_overlong ? 70'000 + random.below(99'999) : 900 * random.below(9),
                                static_cast<char>('a' + line % 26));
      if (!is_overlong && !content.empty()) expected.push_back(content);
      text += content + '\n';
    }
    scratch.write("lines", text + (file % 2 == 0 ? "half" : ""));
    for (const auto visit : {visit_lines, visit_lines_backwards}) {
      std::vector<std::string> seen;
      visit(scratch / "lines", [&](std::string_view line) {
        seen.emplace_back(line);
        return true;
      });
      EXPECT_TRUE(seen == expected) << file;
      std::ranges::reverse(expected);
    }
  }
}

TEST(Memory, IsTheLeastThatAnyEnclosingControlGroupAllows) {
  const Scratch root;
  const auto write = [&](const std::string& file, std::string_view text) {
    std::filesystem::create_directories((root / file).parent_path());
    root.write(file, text);
  };
  EXPECT_GT(usable_memory(root / ""), 100 * kMebibyte);
  write("proc/self/cgroup", "5:cpu:/other\n4:memory:/slurm/job\n0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n");
  EXPECT_EQ(usable_memory(root / ""), 5000U);
  write("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "4000\n");
  EXPECT_EQ(usable_memory(root / ""), 4000U);
  // In a container, its own group is the root.
  write("sys/fs/cgroup/memory.max", "3000\n");
  EXPECT_EQ(usable_memory(root / ""), 3000U);
}

TEST(Cores, AreNoMoreThanTheQuotaOfAnyControlGroupAbove) {
  const auto cores_with = [](const std::string& groups,
                             const std::map<std::string, std::string>& files) {
    const Scratch root;
    std::filesystem::create_directories(root / "proc/self");
    root.write("proc/self/cgroup", groups);
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories((root / "sys/fs/cgroup" / name).parent_path());
      root.write("sys/fs/cgroup/" + name, text);
    }
    return usable_cores(root / "");
  };
  const int all = available_cores();
  EXPECT_EQ(cores_with("0::/job\n", {{"job/cpu.max", "max 100000\n"}}), all);
  EXPECT_EQ(cores_with("0::/job\n", {{"job/cpu.max", "900000000 100000\n"}}), all);
  EXPECT_EQ(cores_with("0::/job\n", {{"job/cpu.max", "190000 100000\n"}}), 1);
  EXPECT_EQ(cores_with("0::/job/step\n", {{"job/cpu.max", "20000 100000\n"}}), 1);
  for (const std::string folder : {"cpu", "cpuacct,cpu", "cpuacct,cpu/docker"}) {
    for (const auto& [quota, cores] : {std::pair("-1\n", all), std::pair("50000\n", 1)}) {
      EXPECT_EQ(cores_with("3:cpuset:/\n2:cpuacct,cpu:/docker\n0::/\n",
                           {{folder + "/cpu.cfs_quota_us", quota},
                            {folder + "/cpu.cfs_period_us", "50000\n"}}),
                cores);
    }
  }
}

}  // namespace
}  // namespace tengen
