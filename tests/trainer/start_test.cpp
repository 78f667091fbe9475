// Runs whose net grows, runs that begin from a net, and distillation.
#include "model/shipped_nets.h"
#include "tests/trainer/runs.h"

namespace tengen {
namespace {

// Returns what the user was told.
std::string train_from(const Net& net, const std::filesystem::path& path, const Config& config) {
  std::string told;
  open_training(path, config, net, [&](const std::string& news) {
    told += news + '\n';
  }).run(1e9, {}, [](const Metrics&) {});
  return told;
}

TEST(GrowingRun, GrowsByItsScheduleAndResumesToTheSameBytes) {
  for (const char* const kind : {"net.kind=lines", "net.kind=resnet", "net.kind=pairs"}) {
    const Scratch scratch;
    Config config = tiny(kind);
    config.growth = parse_growth("2x16 at 1 then 3x32 at 300");
    EXPECT_THAT(resume(scratch / "whole", config), HasSubstr("2x16 in generation 2\n"));
    EXPECT_THAT(to_string(load_net(scratch / "whole").shape), HasSubstr("3x32"));
    for (int stop = 1; stop <= config.generations; ++stop) train(scratch / "parts", config, stop);
    EXPECT_EQ(contents(scratch / "parts/latest.safetensors"),
              contents(scratch / "whole/latest.safetensors"));
  }
}

TEST(GrowingRun, AScheduleIsReadAsPeopleTypeItOrElseRefusedWithTheCause) {
  EXPECT_EQ(to_string(parse_growth(" 2X32 at 5,\t3x48  AT 70;")), "2x32 at 5 then 3x48 at 70");
  EXPECT_THAT(parse_growth("None"), testing::IsEmpty());
  for (const auto& [text, cause] :
       {std::pair("3x32", "3x32 at 1000000"), std::pair("3x32 at soon", "soon"),
        std::pair("3x40 at 5", "multiple of 16"), std::pair("17x32 at 5", "16 layers")}) {
    const std::string assignment = std::string("net.growth=") + text;
    const Scratch scratch;
    EXPECT_THAT(error_of([&] { train(scratch / "run", tiny(assignment)); }),
                testing::AllOf(HasSubstr("net.growth"), HasSubstr(cause)));
  }
}

TEST(FirstNet, BringsItsSamplesOrACarefulGuess) {
  const Config config = preset("gomoku-strong");
  const auto earlier = [&](const Net& net) {
    return net_start(config, net, {}).learner->earlier_samples();
  };
  Net net = random_net({}, config.net, 1);
  EXPECT_EQ(earlier(net), 0);
  net.samples = 700;
  EXPECT_EQ(earlier(net), 700);
  net.samples.reset();
  EXPECT_EQ(earlier(net), 10'000'000);
  net.rules = parse_rules("renju");
  EXPECT_EQ(earlier(net), 1'000'000);
}

TEST(FirstNet, ThatHasGrownAlreadyKeepsItsShape) {
  Config config = tiny();
  config.growth = parse_growth("2x32 at 100 then 3x32 at 1000");
  Net net = random_net(config.game, shape_after(config.net, config.growth, 100), 1);
  net.samples = 500;
  const RunStart start = net_start(config, net, {});
  EXPECT_FALSE(start.teacher);
  EXPECT_EQ(load_optimizer(start.learner->save(), config).current.weights, net.weights);
}

TEST(FirstNet, LearnsOnlyOnceTheWindowIsRefilledAndThenGently) {
  const Scratch scratch;
  Config config = tiny("replay.refill_generations=2");
  config.keep_every = 1;
  config.generations = 3;
  Net net = random_net(config.game, config.net, 1);
  const auto distance = [&](const std::string& file) {
    const Net later = load_net(scratch / file);
    double length = 0;
    for (std::size_t at = 0; at < net.weights.size(); ++at)
      length = std::hypot(length, later.weights[at] - net.weights[at]);
    return length;
  };
  train_from(net, scratch / "young", config);
  net.samples = 10'000'000;
  EXPECT_THAT(train_from(net, scratch / "old", config), HasSubstr("refilled"));
  EXPECT_GT(distance("young/nets/000001.safetensors"), 0);
  EXPECT_EQ(distance("old/nets/000002.safetensors"), 0);
  EXPECT_GT(distance("old"), 0);
  EXPECT_LT(100 * distance("old"), distance("young/nets/000001.safetensors"));
  const RunState state = RunDirectory(scratch / "old").load_state(3);
  EXPECT_EQ(state.window_start, 1);
  EXPECT_EQ(load_net(scratch / "old").samples, 10'000'000 + optimizer_in(state).samples);
}

TEST(FirstNet, ThatCannotGrowIntoTheShapeTeachesUntilTheStudentIsLevel) {
  const Scratch scratch;
  Config config = preset("tictactoe", {"game=mnk:5x5x4", "generations=1", "selfplay.games=501",
                                       "search.simulations=4", "learner.batch=64"});
  const Net weak = random_net(config.game, {.kind = NetKind::Pairs, .channels = 32}, 1);
  EXPECT_THAT(train_from(weak, scratch / "run", config), HasSubstr("plays the games and stays"));
  const RunDirectory run(scratch / "run");
  EXPECT_EQ(load_net(run.path()).weights, weak.weights);
  EXPECT_EQ(load_net(run.student_net()).shape, config.net);
  EXPECT_EQ(run.load_state(1).teacher.net.value_or(Net()).weights, weak.weights);
  config.generations = 2;
  EXPECT_THAT(error_of([&] { train_from(shipped_net({}), run.path(), config); }),
              HasSubstr("did not start from"));
  EXPECT_THAT(train_from(weak, run.path(), config),
              HasSubstr("after generation 2 the student is level"));
  EXPECT_EQ(load_net(run.path()).shape, config.net);
  EXPECT_FALSE(std::filesystem::exists(run.student_net()));

  // A student that learns nothing stays one.
  config.net = {NetKind::Resnet, 1, 1};
  config.learner.rate = 1e-6F;
  train_from(load_net(run.path()), scratch / "idle", config);
  EXPECT_TRUE(RunDirectory(scratch / "idle").load_state(2).teacher.net);
}

class Offline : public testing::Test {
 protected:
  void SetUp() override { train(source.path(), tiny("generations=4")); }

  // Returns what the user was told.
  static std::string learn(const RunDirectory& run, const RunDirectory& from, int generations,
                           const std::function<void(const Metrics&)>& on_generation = {}) {
    Config config = tiny("seed=2");
    config.generations = generations;
    std::string told;
    open_training(
        run.path(), config, {}, [&](const std::string& news) { told += news + '\n'; },
        OfflineGames(from, run, config.game))
        .run(1e9, {}, [&](const Metrics& metrics) {
          if (on_generation) on_generation(metrics);
        });
    return told;
  }

  // For each of the student's generations, the source's that has the same games, or 0.
  std::vector<int> origins() const {
    std::vector<int> all;
    for (const int generation : student.games().generations()) {
      const std::string games = contents(student.games()[generation]);
      all.push_back(0);
      for (const int other : source.games().generations()) {
        if (contents(source.games()[other]) == games) all.back() = other;
      }
    }
    return all;
  }

  Scratch scratch;
  const RunDirectory source{scratch / "source"};
  const RunDirectory student{scratch / "student"};
};

TEST_F(Offline, GamesTakeThePlaceOfTheFirstGenerationsAlsoAfterAStop) {
  std::filesystem::remove(source.games()[1]);
  std::filesystem::resize_file(source.games()[3], 10);
  EXPECT_THAT(learn(student, source, 4),
              testing::AllOf(HasSubstr("000003.games"), HasSubstr("used up")));
  // It played for itself where the file was damaged, and after the last.
  EXPECT_THAT(origins(), ElementsAre(2, 0, 4, 0));
  EXPECT_EQ(student.load_metrics().back().games, 4 * 6);

  const RunDirectory parts(scratch / "parts");
  for (const int generations : {1, 3, 4}) learn(parts, source, generations);
  EXPECT_EQ(contents(parts.latest_net()), contents(student.latest_net()));
}

TEST_F(Offline, NoGenerationIsSkippedAfterTheSourceWasPrunedAndMoved) {
  learn(student, source, 2);
  const RunDirectory moved(scratch / "moved");
  std::filesystem::copy(source.path(), moved.path(), std::filesystem::copy_options::recursive);
  std::filesystem::remove(moved.games()[1]);
  EXPECT_THAT(learn(student, moved, 4), testing::Not(HasSubstr("no longer has")));
  EXPECT_THAT(origins(), ElementsAre(1, 2, 3, 4));
}

TEST_F(Offline, GamesThatArePrunedDuringTheRunAreSkippedWithANotice) {
  const std::string told = learn(
      student, source, 3, [&](const Metrics&) { std::filesystem::remove(source.games()[2]); });
  EXPECT_THAT(told, HasSubstr("no longer has the games of generation 2"));
  EXPECT_THAT(origins(), ElementsAre(1, 3, 4));
}

TEST_F(Offline, ARunThatIsFurtherOnThanItsSourceLearnsFromAllItsGamesOnce) {
  train(student.path(), tiny("seed=2"));
  learn(student, source, 9);
  EXPECT_THAT(learn(student, source, 10), HasSubstr("are used up"));
  train(source.path(), tiny("generations=5"));
  learn(student, source, 11);
  EXPECT_THAT(origins(), ElementsAre(0, 0, 0, 0, 0, 1, 2, 3, 4, 0, 5));
}

TEST_F(Offline, AnotherSourceIsTakenFromItsStartAndLeavingOneIsReported) {
  const RunDirectory other(scratch / "other");
  train(other.path(), tiny("seed=3"));
  learn(student, source, 1);
  learn(student, other, 2);
  EXPECT_EQ(contents(student.games()[2]), contents(other.games()[1]));
  learn(student, source, 3);
  EXPECT_THAT(resume(student.path(), tiny("seed=2")), HasSubstr("give --games-from to use them"));
  EXPECT_THAT(origins(), ElementsAre(1, 0, 2, 0, 0));
}

TEST_F(Offline, AStateThatDoesNotRecordItsPlaceFindsItByItsGames) {
  std::filesystem::remove(source.games()[1]);
  learn(student, source, 2);
  RunState state = student.load_state(2);
  state.teacher = {};
  scratch.write(student.states()[2].string(), encode_state(state));
  learn(student, source, 3);
  EXPECT_THAT(origins(), ElementsAre(2, 3, 4));
}

TEST_F(Offline, GamesComeBeforeThoseOfATeachersNetWhichStaysTheRunsNet) {
  const Config config = tiny("seed=2");
  const Net teacher = random_net(config.game, {.kind = NetKind::Pairs, .channels = 32}, 1);
  open_training(
      student.path(), config, teacher, [](const std::string&) {},
      OfflineGames(source, student, config.game))
      .run(1e9, {}, [](const Metrics&) {});
  train_from(teacher, scratch / "online", config);
  EXPECT_THAT(origins(), ElementsAre(1, 2, 3, 4, 0));
  EXPECT_EQ(contents(student.games()[5]), contents(RunDirectory(scratch / "online").games()[5]));
  EXPECT_EQ(load_net(student.path()).weights, teacher.weights);
}

TEST_F(Offline, GamesMustBeAnotherRunsOnTheSameBoard) {
  const Rules rules = tiny().game;
  EXPECT_THAT(error_of([&] { OfflineGames(student, source, rules); }), HasSubstr("stored games"));
  EXPECT_THAT(error_of([&] { OfflineGames(source, source, rules); }), HasSubstr("itself"));
  EXPECT_THAT(error_of([&] { OfflineGames(source, student, parse_rules("mnk:6x5x4")); }),
              HasSubstr("played mnk:5x5x4"));
}

}  // namespace
}  // namespace tengen
