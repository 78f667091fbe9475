// Runs that meet crashes, full disks and damage.
#include <unistd.h>

#include <map>

#include "model/tensor_file.h"
#include "tests/trainer/runs.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

// If set, it comes before each call that changes a file, and makes that fail by returning true.
thread_local std::function<bool()> before_disk_call;

bool disk_call_fails() {
  if (!before_disk_call || !before_disk_call()) return false;
  errno = ENOSPC;
  return true;
}

}  // namespace
}  // namespace tengen

// The linker sends the program's calls here.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
ssize_t __real_write(int file, const void* bytes, size_t count);
int __real_fsync(int file);
int __real_rename(const char* from, const char* to);
int __real_ftruncate(int file, off_t size);

// Long writes are done in parts, so that a fault can come in the middle of one.
ssize_t __wrap_write(int file, const void* bytes, size_t count) {
  if (tengen::before_disk_call && count > 100) count -= 100;
  return tengen::disk_call_fails() ? -1 : __real_write(file, bytes, count);
}
int __wrap_fsync(int file) { return tengen::disk_call_fails() ? -1 : __real_fsync(file); }
int __wrap_rename(const char* from, const char* to) {
  return tengen::disk_call_fails() ? -1 : __real_rename(from, to);
}
int __wrap_ftruncate(int file, off_t size) {
  return tengen::disk_call_fails() ? -1 : __real_ftruncate(file, size);
}
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tengen {
namespace {

// Every file of a run by its name, without the times, which no two runs share.
std::map<std::string, std::string> timeless(const fs::path& path) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) files[fs::relative(entry, path)] = contents(entry);
  }
  const auto without_times = [](Metrics metrics) {
    metrics.seconds = metrics.selfplay_seconds = metrics.learning_seconds = metrics.rating_seconds =
        0;
    return metrics;
  };
  const RunDirectory run(path);
  files["metrics.jsonl"] = "";
  for (const Metrics& metrics : run.load_metrics())
    files["metrics.jsonl"] += to_json(without_times(metrics));
  for (const int generation : run.states().generations()) {
    RunState state = run.load_state(generation);
    state.metrics = without_times(state.metrics);
    files[fs::relative(run.states()[generation], path)] = encode_state(state);
  }
  return files;
}

class Survival : public testing::Test {
 protected:
  void SetUp() override { train(scratch / "whole", config); }
  void TearDown() override { before_disk_call = nullptr; }

  void expect_same_as_whole(const fs::path& path) {
    const auto expected = timeless(scratch / "whole");
    const auto found = timeless(path);
    EXPECT_EQ(found.size(), expected.size()) << path;
    for (const auto& [name, bytes] : expected)
      EXPECT_TRUE(found.contains(name) && found.at(name) == bytes) << path / name;
  }

  fs::path stopped_run(const std::string& name, int generation = 2) {
    train(scratch / name, config, generation);
    return scratch / name;
  }

  void damage(const fs::path& file, bool cuts) {
    std::string bytes = contents(file);
    bytes[bytes.size() * 3 / 4] ^= 1;
    scratch.write(file.string(), cuts ? bytes.substr(0, bytes.size() / 2) : bytes);
  }

  Scratch scratch;
  Config config = tiny("generations=3");
};

TEST_F(Survival, ACrashAtAnyWriteSyncOrRenameChangesNoByte) {
  // A crash leaves the directory just as it is at that moment.
  std::vector<fs::path> crashes;
  before_disk_call = [&] {
    crashes.push_back(scratch / std::to_string(crashes.size()));
    fs::copy(scratch / "run", crashes.back(), fs::copy_options::recursive);
    return false;
  };
  train(scratch / "run", config);
  before_disk_call = nullptr;
  EXPECT_GT(crashes.size(), 100U);
  for (const fs::path& crash : crashes) {
    EXPECT_EQ(resume(crash, stored_config(RunDirectory(crash), {}).value_or(config)), "");
    expect_same_as_whole(crash);
  }
}

TEST_F(Survival, ACrashAnywhereInARatedRunChangesNoResult) {
  config.keep_every = 3;
  config.rating = {.every = 1, .games = 4, .simulations = 4};
  fs::remove_all(scratch / "whole");
  train(scratch / "whole", config);
  ASSERT_THAT(RunDirectory(scratch / "whole").early_nets().generations(), ElementsAre(2));
  std::vector<fs::path> crashes;
  const fs::path run = stopped_run("run", 1);
  before_disk_call = [&] {
    crashes.push_back(scratch / std::to_string(crashes.size()));
    fs::copy(run, crashes.back(), fs::copy_options::recursive);
    return false;
  };
  train(run, config);
  before_disk_call = nullptr;
  for (const fs::path& crash : crashes) {
    EXPECT_EQ(resume(crash, config), "");
    expect_same_as_whole(crash);
  }
}

TEST_F(Survival, AFullDiskAtAnyWriteSyncOrRenameStopsTheRunAndChangesNoByte) {
  const fs::path start = stopped_run("start");
  for (int failing = 0;; ++failing) {
    const fs::path run = scratch / std::to_string(failing);
    fs::copy(start, run, fs::copy_options::recursive);
    before_disk_call = [calls = 0, failing]() mutable { return calls++ >= failing; };
    try {
      train(run, config);
      EXPECT_GT(failing, 40);
      return;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), testing::AllOf(HasSubstr(run.string()), HasSubstr("No space left"),
                                               HasSubstr("the same command resumes")));
    }
    before_disk_call = nullptr;
    EXPECT_EQ(resume(run, config), "");
    expect_same_as_whole(run);
  }
}

TEST_F(Survival, AFirstNetThatWasNeverSavedIsNotReplacedByRandomWeights) {
  config.generations = 0;
  const Net net = random_net(config.game, config.net, 77);
  const auto start = [&](const fs::path& run) {
    open_training(run, config, net, [](const std::string&) {});
  };
  int refusals = 0;
  for (const bool has_begun : {false, true}) {
    for (int failing = 0; failing < 16; ++failing) {
      const fs::path run = scratch / fmt::format("{}{}", has_begun, failing);
      if (has_begun) train(run, config);
      before_disk_call = [calls = 0, failing]() mutable { return calls++ >= failing; };
      EXPECT_THROW(start(run), std::runtime_error);
      before_disk_call = nullptr;
      if (const std::string error = error_of([&] { train(run, config); }); error != "no error") {
        EXPECT_THAT(error, HasSubstr("give --init again"));
        ++refusals;
        start(run);
        train(run, config);
      }
      EXPECT_EQ(load_net(run).weights, net.weights) << run;
    }
  }
  EXPECT_GT(refusals, 16);
}

TEST_F(Survival, EventsOnlyGrowSoThatAReaderWithTheFileOpenSeesThemAll) {
  config.tensorboard = true;
  const RunDirectory run(stopped_run("run", 1));
  const fs::path held = scratch / "held";
  fs::create_hard_link(run.events_file(), held);
  // Returns how many steps the reader has met.
  const auto steps_after = [&](int generations) {
    const std::string before = contents(held);
    config.generations = generations;
    resume(run.path(), config);
    const std::string events = contents(held);
    EXPECT_TRUE(events.starts_with(before));
    EXPECT_EQ(events, contents(run.events_file()));
    int steps = 0;
    for (std::size_t at = 0; (at = events.find("policy_loss", at + 1)) != std::string::npos;)
      ++steps;
    return steps;
  };
  EXPECT_EQ(steps_after(2), 2);
  fs::resize_file(held, fs::file_size(held) - 9);
  EXPECT_EQ(steps_after(3), 3);
  // After going back a generation, all steps come again.
  damage(run.states()[3], true);
  EXPECT_EQ(steps_after(3), 3 + 3);
  EXPECT_EQ(steps_after(4), 3 + 4);
  const std::string whole = contents(held);
  scratch.write("held", whole + std::string(40, '\0'));
  resume(run.path(), config);
  EXPECT_EQ(contents(held), whole);
}

TEST_F(Survival, ADamagedFileIsNamedAndTheRunResumesToTheSameBytes) {
  int number = 0;
  for (const auto& [file, generation] :
       {std::pair("states/000002.safetensors", "generation 1, the last intact one"),
        std::pair("games/000002.games", "generation 1, the last intact one"),
        std::pair("nets/000002.safetensors", "again from generation 2"),
        std::pair("latest.safetensors", "again from generation 2")}) {
    for (const bool cuts : {false, true}) {
      const fs::path run = stopped_run(std::to_string(++number));
      damage(run / file, cuts);
      EXPECT_THAT(resume(run, config), testing::AllOf(HasSubstr(file), HasSubstr(generation)));
      expect_same_as_whole(run);
    }
  }
}

TEST_F(Survival, DamageToOlderGamesOrToTextCostsNoGeneration) {
  config.replay.share = 1;
  const RunDirectory run(stopped_run("run"));
  damage(run.games()[1], false);
  damage(run.config_file(), true);
  scratch.write("run/metrics.jsonl", "?" + run.read_metrics());
  std::string told;
  const Config stored =
      stored_config(run, [&](const std::string& news) { told = news; }).value_or(Config());
  EXPECT_THAT(told, HasSubstr("config.yaml is missing or cut short"));
  EXPECT_EQ(to_yaml(stored), to_yaml(config));
  EXPECT_THAT(resume(run.path(), stored),
              testing::AllOf(HasSubstr("000001.games"), HasSubstr("metrics.jsonl"),
                             testing::Not(HasSubstr("last intact"))));
  EXPECT_EQ(run.load_metrics().size(), 2U);
}

TEST_F(Survival, AConfigThatIsCutShortIsNoticedThoughItHasAnotherReleasesHelp) {
  const std::string fixture = TENGEN_SOURCE_DIR "/tests/fixtures/version-2-pairs";
  fs::copy(fixture, scratch / "run", fs::copy_options::recursive);
  const RunDirectory run(scratch / "run");
  damage(run.config_file(), true);
  EXPECT_EQ(to_yaml(stored_config(run, [](const std::string&) {}).value_or(Config())),
            to_yaml(RunDirectory(fixture).load_config()));
}

TEST_F(Survival, ANewerOrAWhollyDamagedRunIsRefusedAndLeftAlone) {
  const RunDirectory run(stopped_run("run"));
  scratch.write(run.states()[2].string(), encode_tensor_file({}, {"tengen-run", 4}));
  EXPECT_THAT(error_of([&] { train(run.path(), config); }), HasSubstr("use a newer one"));
  for (const int generation : {1, 2}) damage(run.states()[generation], true);
  EXPECT_THAT(error_of([&] { train(run.path(), config); }),
              testing::ContainsRegex("000002.safetensors.*000001.safetensors.*--init"));
  fs::remove_all(run.states().folder());
  EXPECT_THAT(error_of([&] { train(run.path(), config); }), HasSubstr("states is missing"));
  fs::remove(run.latest_net());
  EXPECT_THAT(error_of([&] { train(run.path(), config); }), HasSubstr("states is missing"));
  EXPECT_EQ(load_net(run.nets()[2]).generation, 2);
  fs::remove_all(run.nets().folder());
  fs::remove_all(run.games().folder());
  EXPECT_THAT(error_of([&] { train(run.path(), config); }), HasSubstr("states is missing"));
  EXPECT_EQ(run.load_metrics().size(), 2U);
}

TEST(Metrics, ANumberThatDoesNotFitIsRefused) {
  for (const std::string_view number : {"1e99", "0.5", "4294967297", "true"}) {
    std::string line = to_json(Metrics{.generation = 7});
    line.replace(line.find('7'), 1, number);
    EXPECT_THAT(error_of([&] { parse_metrics(line); }), HasSubstr("generation: ")) << number;
  }
}

TEST_F(Survival, AnOldOrAnUnreadableStateCostsNoLaterFile) {
  const RunDirectory run(scratch / "whole");
  fs::remove(run.states()[3]);
  fs::create_directory(run.states()[3]);
  EXPECT_THAT(error_of([&] { train(run.path(), config); }), HasSubstr("cannot read"));
  fs::remove_all(run.states().folder());
  fs::copy(stopped_run("early") / "states", run.states().folder());
  fs::remove(run.states()[2]);
  EXPECT_THAT(error_of([&] { train(run.path(), config); }),
              HasSubstr("000003.safetensors is missing"));
  EXPECT_EQ(run.nets().generations().back(), 3);
}

// tests/fixtures has a run for each format version and kind of net. They must never be changed.
TEST(Fixtures, EveryStoredRunOpensWholeAndResumes) {
  int runs = 0;
  for (const fs::directory_entry& stored :
       fs::directory_iterator(TENGEN_SOURCE_DIR "/tests/fixtures")) {
    ++runs;
    const Scratch scratch;
    fs::copy(stored, scratch / "run", fs::copy_options::recursive);
    const RunDirectory run(scratch / "run");
    for (const int generation : run.nets().generations())
      EXPECT_EQ(load_net(run.nets()[generation]).generation, generation);
    for (const int generation : run.games().generations())
      EXPECT_EQ(load_games(run.games()[generation]).games.size(), 4U);
    EXPECT_EQ(optimizer_in(run.load_state(2)).average.weights, load_net(run.path()).weights);
    Config config = run.load_config();
    config.generations = 3;
    EXPECT_EQ(resume(run.path(), config), "generations changes from 2 to 3 after generation 2\n");
    EXPECT_EQ(run.load_metrics().back().games, 12);
  }
  EXPECT_GE(runs, 4);
}

}  // namespace
}  // namespace tengen
