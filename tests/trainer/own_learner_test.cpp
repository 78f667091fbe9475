// The training loop with a learner and an evaluator that know nothing of Tengen's nets.
#include "tests/trainer/runs.h"
#include "trainer/compare/curves.h"
#include "trainer/storage/metrics_outline.h"

namespace tengen {
namespace {

constexpr FileFormat kTableFormat = {"table", 1};
// Tic-tac-toe has 3^9 boards. Each has a logit for each of its nine cells, and then a value.
constexpr std::int64_t kTableRows = 19'683;
constexpr std::int64_t kTableColumns = 10;

struct TableWeights {
  Rules rules;
  std::vector<float> values = std::vector<float>(kTableRows * kTableColumns);

  std::size_t row_of(const Observation& observation) const {
    std::size_t row = 0;
    for (const Point stone : observation.own) row += std::lround(std::pow(3, rules.cell(stone)));
    for (const Point stone : observation.opponent)
      row += 2 * std::lround(std::pow(3, rules.cell(stone)));
    return row * kTableColumns;
  }
  TensorFile file() const { return {{}, {{"table", {{kTableRows, kTableColumns}, values}}}}; }
  void read(const TensorFile& from) { values = from.values("table", {kTableRows, kTableColumns}); }
};

class TableEvaluator : public Evaluator {
 public:
  explicit TableEvaluator(std::shared_ptr<const TableWeights> table) : table_(std::move(table)) {}

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      const float* const row = &table_->values[table_->row_of(leaves[index].observation)];
      Evaluation& evaluation = evaluations[index];
      evaluation.value = row[kTableColumns - 1];
      evaluation.rated = leaves[index].moves;
      for (int at = 0; const Point move : evaluation.rated)
        evaluation.logits[at++] = 8 * row[table_->rules.cell(move)];
    }
  }
  bool gains_from_batches() const override { return false; }

 private:
  std::shared_ptr<const TableWeights> table_;
};

class TableCheckpoint : public ModelCheckpoint {
 public:
  explicit TableCheckpoint(const TableWeights& table)
      : table_(std::make_shared<TableWeights>(table)) {}

  EvaluatorFactory evaluators(Workload) const override {
    return [table = table_](const Rules&) { return std::make_unique<TableEvaluator>(table); };
  }
  TrainingStyle style() const override { return {.tactics = false, .visit_targets = false}; }
  std::string encode() const override { return encode_tensor_file(table_->file(), kTableFormat); }

 private:
  std::shared_ptr<const TableWeights> table_;
};

// Moves each sample's row towards its targets. Its third loss is the share of samples that are new.
class TableLearner : public Learner {
 public:
  std::string name() const override { return "table"; }
  std::string description() const override { return "a table"; }

  std::optional<Losses> learn(const LearnRequest& request) override {
    Losses losses = {{"policy", 0}, {"value", 0}, {third_head, 0}};
    const std::int64_t count = request.steps * request.config.learner.batch;
    const auto pull = [&](float& weight, float target, HeadLoss& entry) {
      entry.loss += std::pow(target - weight, 2) / static_cast<double>(count);
      weight += rate * (target - weight);
    };
    for (const std::int64_t end = samples_ + count; samples_ < end; ++samples_) {
      Random random(derive_seed(request.seed, samples_));
      const Sample sample = request.window.sample(random);
      const auto row =
          std::span(table_.values).subspan(table_.row_of(sample.observation), kTableColumns);
      if (std::ranges::count(row, 0.0F) == kTableColumns)
        losses[2].loss += 1 / static_cast<double>(count);
      std::array<float, kTableColumns - 1> policy{};
      for (const auto& [move, share] : sample.policy) policy[table_.rules.cell(move)] = share;
      for (std::size_t cell = 0; cell < policy.size(); ++cell)
        pull(row[cell], policy[cell], losses[0]);
      pull(row.back(), sample.value, losses[1]);
    }
    return losses;
  }

  std::shared_ptr<const ModelCheckpoint> checkpoint(const Config&, int) const override {
    return std::make_shared<TableCheckpoint>(table_);
  }
  std::shared_ptr<const ModelCheckpoint> load_checkpoint(const std::filesystem::path& file,
                                                         const Rules& game) const override {
    TableWeights table{game};
    table.read(decode_tensor_file(read_tensor_file(file, kTableFormat), kTableFormat));
    return std::make_shared<TableCheckpoint>(table);
  }

  TensorFile save() const override {
    TensorFile file = table_.file();
    file.metadata[counter_key] = std::to_string(samples_);
    return file;
  }
  void restore(const TensorFile& saved, const Config&) override {
    table_.read(saved);
    samples_ = saved.count(counter_key);
  }

  std::string third_head = "novelty";
  std::string counter_key = "samples";
  float rate = 0.3F;

 private:
  TableWeights table_{parse_rules("tictactoe")};
  std::int64_t samples_ = 0;
};

class OwnLearner : public testing::Test {
 protected:
  RatingCurve train_table(const RunDirectory& directory, int stop_after = -1,
                          const TableLearner& learner = {}) const {
    Training training(directory, config, {std::make_shared<TableLearner>(learner)}, {2},
                      [](const std::string& news) { ADD_FAILURE() << news; });
    std::stop_source stop;
    training.run(1e9, stop.get_token(), [&](const Metrics& metrics) {
      if (metrics.generation == stop_after) stop.request_stop();
    });
    return training.ratings();
  }

  Scratch scratch;
  const RunDirectory run{scratch / "run"};
  Config config = preset("tictactoe", {"generations=4", "search.simulations=16", "learner.reuse=8",
                                       "keep_every=2", "tensorboard=true"});
};

TEST_F(OwnLearner, TrainsIsRatedAndResumesToTheSameBytes) {
  config.rating = {.every = 2, .games = 200, .level = 1, .simulations = 1};
  const RatingCurve curve = train_table(run);
  EXPECT_GT(curve.points.back().gain.value_or(Rating()).low, 0);

  const RunDirectory parts(scratch / "parts");
  for (const int stop_after : {1, 2, 3, 4}) {
    train_table(parts, stop_after);
    EXPECT_EQ(parts.states().generations().back(), stop_after);
  }
  EXPECT_TRUE(contents(parts.latest_net()) == contents(run.latest_net()));
  EXPECT_EQ(contents(parts.games()[4]), contents(run.games()[4]));
  EXPECT_EQ(contents(parts.ratings()[4]), contents(run.ratings()[4]));
  EXPECT_THAT(contents(run.ratings()[4]), HasSubstr("\"generation\":4,\"against\":2"));
  EXPECT_THAT(error_of([&] { train(run.path(), config); }), HasSubstr("the learner 'table'"));
}

TEST_F(OwnLearner, AThirdLossReachesEveryReport) {
  config.generations = 2;
  train_table(run);
  const std::vector<Metrics> history = run.load_metrics();
  const double first = history.at(0).loss_of("novelty").value_or(0);
  const double last = history.at(1).loss_of("novelty").value_or(0);
  EXPECT_GT(first, last);
  EXPECT_GT(last, 0);
  EXPECT_EQ(to_json(run.load_state(2).metrics), to_json(history[1]));
  EXPECT_THAT(run.read_metrics(),
              testing::ContainsRegex("policy_loss[^,]*,.value_loss[^,]*,.novelty_loss"));
  EXPECT_THAT(contents(run.events_file()), HasSubstr("novelty_loss"));
  EXPECT_THAT(losses_text(history[1], " "),
              testing::EndsWith(fmt::format(" novelty {:.3f}", last)));
  EXPECT_EQ(outline_metrics(run.metrics_file(), 1).points.at(0).loss_of("novelty"),
            (first + last) / 2);
  const Curves curves = load_curves(run.path(), {});
  EXPECT_THAT(curves_table(curves), testing::AllOf(HasSubstr("value_loss,novelty_loss,black_wins"),
                                                   HasSubstr(fmt::format(",{},", last))));
  EXPECT_THAT(curves_chart(curves), HasSubstr("Novelty loss"));
}

TEST_F(OwnLearner, WhatCouldNotBeReadBackIsRefusedAndNotSaved) {
  TableLearner learner;
  learner.counter_key = "config";
  EXPECT_THAT(error_of([&] { train_table(run, -1, learner); }), HasSubstr("the key 'config'"));
  learner = {};
  for (const char* const head : {"a,b", "value", ""}) {
    learner.third_head = head;
    EXPECT_THAT(error_of([&] { train_table(run, -1, learner); }), HasSubstr("a name of its own"));
  }
  learner = {};
  learner.rate = NAN;
  EXPECT_THROW(train_table(run, -1, learner), Diverged);
  EXPECT_THAT(run.states().generations(), ElementsAre(0));
}

}  // namespace
}  // namespace tengen
