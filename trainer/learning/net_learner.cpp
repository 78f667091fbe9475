#include "trainer/learning/net_learner.h"

#include "model/torch/backend.h"
#include "support/error.h"
#include "trainer/learning/optimizer_file.h"
#include "trainer/learning/steps.h"

namespace tengen {
namespace {

class NetCheckpoint final : public ModelCheckpoint {
 public:
  NetCheckpoint(Net net, Hardware hardware)
      : net_(std::move(net)), hardware_(std::move(hardware)) {}

  EvaluatorFactory evaluators(Workload workload) const override {
    if (workload == Workload::Match)
      return player_evaluators(net_, hardware_.threads, hardware_.device);
    // Without servers the batches would be too small for a GPU.
    return fastest_evaluators(net_, hardware_.threads,
                              workload == Workload::BatchedSelfPlay ? hardware_.device : Device());
  }
  void suit(SelfPlaySettings& settings) const override {
    if (settings.servers == 0) settings.servers = servers_for(net_.shape, hardware_.device);
  }
  TrainingStyle style() const override { return {net_.tactics, net_.visit_targets}; }
  std::string encode() const override { return encode_net(net_); }

 private:
  Net net_;
  Hardware hardware_;
};

class NetLearner final : public Learner {
 public:
  NetLearner(const Net& start, Hardware hardware)
      : optimizer_(start), hardware_(std::move(hardware)) {}

  std::string name() const override { return kNetLearnerName; }
  std::string description() const override { return to_string(optimizer_.current.shape); }
  std::int64_t earlier_samples() const override { return optimizer_.earlier_samples; }

  std::optional<Losses> learn(const LearnRequest& request) override {
    if (request.is_refilling && optimizer_.steps == 0) {
      if (request.generation == 1)
        request.notify("the net begins to learn once the replay buffer is refilled");
      // One step of a copy gives the losses.
      Optimizer copy = optimizer_;
      return take_steps(copy, request, 1);
    }
    const NetShape old_shape = optimizer_.current.shape;
    std::optional<Losses> losses = take_steps(optimizer_, request, request.steps);
    if (!losses) return std::nullopt;
    // Different processors round differently, so the ranks' weights could otherwise drift apart.
    for (const auto& [tensor, values] : optimizer_tensors(optimizer_))
      hardware_.ranks->broadcast_floats(*values);
    if (optimizer_.current.shape != old_shape) {
      request.notify(
          fmt::format("the net grew to {} in generation {}", description(), request.generation));
    }
    return losses;
  }
  bool has_diverged() const override { return optimizer_.has_diverged(); }

  // The net that plays and is published is the EMA of the weights.
  std::shared_ptr<const ModelCheckpoint> checkpoint(const Config& config,
                                                    int generation) const override {
    Net net = optimizer_.average;
    net.generation = generation;
    net.samples = optimizer_.all_samples();
    net.tactics = training_style(config).tactics;
    net.visit_targets = training_style(config).visit_targets;
    return net_checkpoint(std::move(net), hardware_);
  }
  std::shared_ptr<const ModelCheckpoint> load_checkpoint(const std::filesystem::path& file,
                                                         const Rules& game) const override {
    Net net = load_net(file);
    at_place(file.string(), [&] { check_plays(net, game); });
    return net_checkpoint(std::move(net), hardware_);
  }

  TensorFile save() const override { return save_optimizer(optimizer_); }
  void restore(const TensorFile& saved, const Config& config) override {
    optimizer_ = load_optimizer(saved, config);
  }

 private:
  // Grows the net first if that is due.
  std::optional<Losses> take_steps(Optimizer& optimizer, const LearnRequest& request,
                                   std::int64_t steps) const {
    const Config& config = request.config;
    const NetShape shape =
        shape_after(optimizer.current.shape, config.growth, optimizer.all_samples());
    if (shape != optimizer.current.shape)
      optimizer.grow(shape, derive_seed(config.seed, Stream::Growth, optimizer.steps));
    const std::int64_t last_step = optimizer.steps + steps;
    Losses losses = tengen::learn(optimizer, request.window, config.learner, steps, request.seed,
                                  hardware_, request.stop);
    if (optimizer.steps < last_step) return std::nullopt;
    return losses;
  }

  Optimizer optimizer_;
  Hardware hardware_;
};

}  // namespace

std::shared_ptr<Learner> net_learner(const Net& start, const Hardware& hardware) {
  return std::make_shared<NetLearner>(start, hardware);
}

std::shared_ptr<const ModelCheckpoint> net_checkpoint(Net net, const Hardware& hardware) {
  return std::make_shared<NetCheckpoint>(std::move(net), hardware);
}

}  // namespace tengen
