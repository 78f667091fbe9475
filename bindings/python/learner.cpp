#include "bindings/python/learner.h"

#include <algorithm>

#include "bindings/python/arrays.h"
#include "bindings/python/bindings.h"
#include "bindings/python/nets.h"
#include "selfplay/examples.h"
#include "trainer/learning/schedule.h"

namespace tengen::python {
namespace {

constexpr double kWarmUpSteps = 50;

// A minibatch as dense arrays.
class Batch {
 public:
  Batch(const LearnRequest& request, std::int64_t step)
      : rules_(request.config.game),
        size_(request.config.learner.batch),
        moves_(policy_size(rules_)),
        planes_(size_ * planes_size(rules_)),
        policy_(size_ * moves_),
        legal_(size_ * moves_),
        ownership_(size_ * rules_.area()) {
    for (std::size_t index = 0; index < size_; ++index) {
      Random random(derive_seed(request.seed, step, index));
      add(request.window.sample(random), index);
    }
  }

  nb::dict take_arrays() {
    const std::vector<std::size_t> shape = planes_shape(size_, rules_);
    nb::dict arrays;
    arrays["planes"] = array_of(std::move(planes_), shape);
    arrays["policy"] = array_of(std::move(policy_), {size_, moves_});
    arrays["legal"] = array_of<bool>(std::move(legal_), {size_, moves_});
    arrays["value"] = array_of(std::move(value_), {size_});
    arrays["ownership"] = array_of(std::move(ownership_), {size_, shape[2], shape[3]});
    return arrays;
  }

 private:
  void add(const Sample& sample, std::size_t index) {
    const Observation& seen = sample.observation;
    write_planes(seen, rules_, &planes_[index * planes_size(rules_)]);
    const auto entry = [&](Point move) { return index * moves_ + policy_index(move, rules_); };
    PointSet legal = seen.legal;
    if (!rules_.has_mechanics()) legal = board_ - seen.own - seen.opponent;
    if (!rules_.has_mechanics() && seen.is_forbidden_to_mover) legal = legal - seen.forbidden;
    for (const Point move : legal) legal_[entry(move)] = 1;
    for (const auto& [move, share] : sample.policy) {
      policy_[entry(move)] = share;
      // With nothing but forbidden points left, Black has to play one.
      legal_[entry(move)] = 1;
    }
    value_.push_back(sample.value);
    float* const owners = &ownership_[index * rules_.area()];
    for (const Point point : sample.final_own) owners[rules_.cell(point)] = 1;
    for (const Point point : sample.final_opponent) owners[rules_.cell(point)] = -1;
  }

  Rules rules_;
  PointSet board_ = Board(rules_).points();
  std::size_t size_;
  std::size_t moves_;
  std::vector<float> planes_;
  std::vector<float> policy_;
  std::vector<std::uint8_t> legal_;
  std::vector<float> value_;
  std::vector<float> ownership_;
};

class ModuleCheckpoint final : public ModelCheckpoint {
 public:
  ModuleCheckpoint(Net net, SharedObject trainer, std::shared_ptr<Caller> caller)
      : net_(std::move(net)), trainer_(std::move(trainer)), caller_(std::move(caller)) {}

  EvaluatorFactory evaluators(Workload workload) const override {
    SharedObject function;
    caller_->call([&] {
      function = share(trainer_->attr("with_weights")(python_tensors(net_.user->weights)));
    });
    const EvaluatorFactory each = function_evaluators(function, caller_);
    return workload == Workload::Match ? shared_batches(each) : each;
  }
  void suit(SelfPlaySettings& settings) const override { suit_user_net(settings); }
  int games_at_once(int threads) const override { return std::max(threads, kGamesAtOnce); }
  TrainingStyle style() const override { return {net_.tactics, net_.visit_targets}; }
  std::string encode() const override { return encode_net(net_); }

 private:
  Net net_;
  SharedObject trainer_;
  std::shared_ptr<Caller> caller_;
};

class ModuleLearner final : public Learner {
 public:
  ModuleLearner(SharedObject trainer, std::shared_ptr<Caller> caller, const Rules& rules)
      : trainer_(std::move(trainer)), caller_(std::move(caller)) {
    caller_->call([&] {
      trainer_->attr("begin")(Position(rules));
      name_ = nb::cast<std::string>(trainer_->attr("name"));
      parameters_ = nb::cast<std::int64_t>(trainer_->attr("parameters"));
    });
  }

  std::string name() const override { return "pytorch"; }
  std::string description() const override { return name_; }

  std::optional<Losses> learn(const LearnRequest& request) override {
    const auto draw = [&](std::int64_t step) {
      return std::async(std::launch::async, [&request, step] { return Batch(request, step); });
    };
    Losses losses;
    std::future<Batch> next = draw(steps_);
    for (std::int64_t left = request.steps; left > 0; --left) {
      if (request.stop.stop_requested()) return std::nullopt;
      Batch batch = next.get();
      if (left > 1) next = draw(steps_ + 1);
      caller_->call([&] { take_step(batch, request.config.learner, losses); });
    }
    for (HeadLoss& head : losses) head.loss /= static_cast<double>(request.steps);
    caller_->call([&] { has_diverged_ = nb::cast<bool>(trainer_->attr("has_diverged")()); });
    return losses;
  }
  bool has_diverged() const override { return has_diverged_; }

  std::shared_ptr<const ModelCheckpoint> checkpoint(const Config& config,
                                                    int generation) const override {
    UserNet user{name_, parameters_};
    caller_->call([&] { user.weights = tensor_file(trainer_->attr("average_weights")()); });
    Net net;
    net.rules = config.game;
    net.generation = generation;
    net.samples = samples_;
    net.tactics = training_style(config).tactics;
    net.visit_targets = training_style(config).visit_targets;
    net.user = std::make_shared<const UserNet>(std::move(user));
    return std::make_shared<ModuleCheckpoint>(std::move(net), trainer_, caller_);
  }
  std::shared_ptr<const ModelCheckpoint> load_checkpoint(const std::filesystem::path& file,
                                                         const Rules& game) const override {
    Net net = load_net(file, UserNets::Accepted);
    if (!net.user || net.rules != game)
      throw InputError("{} is not a checkpoint of this run's model", file.string());
    return std::make_shared<ModuleCheckpoint>(std::move(net), trainer_, caller_);
  }

  TensorFile save() const override {
    TensorFile file;
    caller_->call([&] {
      const nb::object saved = trainer_->attr("save")();
      file = tensor_file(saved[0]);
      file.metadata["optimizer"] = nb::cast<std::string>(saved[1]);
    });
    file.metadata["steps"] = std::to_string(steps_);
    file.metadata["samples"] = std::to_string(samples_);
    return file;
  }
  void restore(const TensorFile& saved, const Config& /*config*/) override {
    steps_ = saved.count("steps");
    samples_ = saved.count("samples");
    caller_->call(
        [&] { trainer_->attr("restore")(python_tensors(saved), saved.text("optimizer"), steps_); });
  }

 private:
  void take_step(Batch& batch, const LearnerSettings& settings, Losses& losses) {
    const auto number = static_cast<double>(++steps_);
    const nb::object found = trainer_->attr("step")(
        batch.take_arrays(), learning_rate(settings, samples_, number / kWarmUpSteps),
        settings.weight_decay, average_share(settings, number));
    samples_ += settings.batch;
    for (const auto [key, loss] : nb::cast<nb::dict>(found)) {
      const auto name = nb::cast<std::string>(key);
      const auto known = std::ranges::find(losses, name, &HeadLoss::head);
      (known != losses.end() ? *known : losses.emplace_back(name)).loss += nb::cast<double>(loss);
    }
  }

  SharedObject trainer_;
  std::shared_ptr<Caller> caller_;
  std::string name_;
  std::int64_t parameters_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t samples_ = 0;
  bool has_diverged_ = false;
};

}  // namespace

std::shared_ptr<Learner> module_learner(SharedObject trainer, std::shared_ptr<Caller> caller,
                                        const Config& config) {
  return std::make_shared<ModuleLearner>(std::move(trainer), std::move(caller), config.game);
}

}  // namespace tengen::python
