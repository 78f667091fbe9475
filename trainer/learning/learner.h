// The two interfaces through which the training loop drives a net: a Learner trains it, and a
// ModelCheckpoint evaluates with it. net_learner.h implements both for Tengen's own nets, and any
// other kind of model can take their place.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "model/plan/heads.h"
#include "model/tensor_file.h"
#include "support/notify.h"
#include "trainer/learning/replay_buffer.h"

namespace tengen {

// How a net was trained, which decides how it searches in a match.
struct TrainingStyle {
  bool tactics;
  // Whether the policy targets were PUCT's visit counts, and not Gumbel's improved policy.
  bool visit_targets;
};

inline TrainingStyle training_style(const Config& config) {
  return {config.selfplay.search.tactics, config.selfplay.search.root == RootPolicy::Dirichlet};
}

// The weights of one generation. Later training must not change them, and any thread may use them.
class ModelCheckpoint {
 public:
  enum class Workload : std::uint8_t {
    SelfPlay,         // each search thread evaluates its own few leaves
    BatchedSelfPlay,  // inference servers evaluate `selfplay.batch` leaves at once
    Match,            // many players evaluate a few leaves each
  };

  virtual ~ModelCheckpoint() = default;
  virtual EvaluatorFactory evaluators(Workload workload) const = 0;
  // Makes the choices that the config leaves open, such as the servers if `selfplay.servers` is 0.
  virtual void suit(SelfPlaySettings& /*settings*/) const {}
  // The number of rating games to play at once, which may be more than the threads so that their
  // leaves fill batches.
  virtual int games_at_once(int threads) const { return threads; }
  virtual TrainingStyle style() const = 0;
  // The bytes of a tensor file that `Learner::load_checkpoint` reads.
  virtual std::string encode() const = 0;
};

// One generation's training.
struct LearnRequest {
  const Config& config;
  int generation;
  const ReplayBuffer& window;
  // Each step is on `config.learner.batch` samples.
  std::int64_t steps;
  // The seed is the same in every generation, so a batch should be drawn by it and a step count.
  std::uint64_t seed;
  // Whether the window is still too small for the experience that `earlier_samples` claims.
  bool is_refilling;
  std::stop_token stop;
  Notify notify;
};

// Every rank has a learner, and calls `learn` at the same time. A learner that supports several
// ranks keeps their weights equal.
class Learner {
 public:
  virtual ~Learner() = default;

  // States record this name, so that no other kind of learner resumes the run.
  virtual std::string name() const = 0;
  // The model as messages describe it, such as "pairs 4x32".
  virtual std::string description() const = 0;
  // The number of samples that the model had learnt from before this run.
  virtual std::int64_t earlier_samples() const { return 0; }

  // Returns each head's mean loss, or nothing if a stop request cut the training short. A head's
  // name consists of lower-case letters, digits and underscores.
  virtual std::optional<Losses> learn(const LearnRequest& request) = 0;
  // The loop itself notices losses and saved tensors that are not finite.
  virtual bool has_diverged() const { return false; }

  virtual std::shared_ptr<const ModelCheckpoint> checkpoint(const Config& config,
                                                            int generation) const = 0;
  // A damaged file, or a net that cannot play `game`, is an InputError.
  virtual std::shared_ptr<const ModelCheckpoint> load_checkpoint(const std::filesystem::path& file,
                                                                 const Rules& game) const = 0;

  // Everything that `restore` needs to resume exactly. The keys that run_state.cpp writes are
  // reserved.
  virtual TensorFile save() const = 0;
  virtual void restore(const TensorFile& saved, const Config& config) = 0;
};

}  // namespace tengen
