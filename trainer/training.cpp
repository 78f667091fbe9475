#include "trainer/training.h"

#include <cmath>

#include "model/torch/backend.h"
#include "selfplay/workers.h"
#include "support/alarm.h"
#include "support/error.h"
#include "trainer/learner.h"
#include "trainer/settings.h"

namespace tengen {
namespace {

enum class Stream : std::uint8_t { Weights, Games, Batches };

Net starting_net(const Config& config, const std::optional<Net>& first_net) {
  Net net = random_net(config.game, config.net, derive_seed(config.seed, Stream::Weights));
  if (!first_net) return net;
  if (!std::ranges::equal(net.layout.tensors, first_net->layout.tensors, {}, &TensorSpec::shape,
                          &TensorSpec::shape)) {
    throw InputError("--init: it is a {} net, but the settings ask for {}",
                     to_string(first_net->shape), to_string(config.net));
  }
  net.weights = first_net->weights;
  return net;
}

RunState open_run(RunDirectory& directory, const Config& config,
                  const std::optional<Net>& first_net) {
  check_config(config);
  RunState state{Optimizer(starting_net(config, first_net))};
  const std::optional<Config> stored = directory.load_config();
  if (stored) at_place(directory.path().string(), [&] { check_same_run(*stored, config); });
  directory.claim();
  const std::optional<RunState> committed = directory.load_state(config);
  // Nothing has been learnt at generation 0, so --init may still replace the weights.
  const bool resumes = committed && (committed->metrics.generation > 0 || !first_net);
  if (resumes && first_net && directory.load_first_net().weights != first_net->weights) {
    throw InputError("{} is a run that did not start from the --init net; use --out for a new run",
                     directory.path().string());
  }
  if (resumes) state = *committed;
  state.optimizer.average.tactics = config.selfplay.search.tactics;
  state.optimizer.average.visit_targets = config.selfplay.search.root == RootPolicy::Dirichlet;
  directory.save_config(config);
  if (resumes) {
    directory.repair(state, config.keep_every);
  } else {
    directory.commit(state, {}, config.keep_every);
  }
  return state;
}

// The metrics that follow `last`, as far as the games tell them.
Metrics count_games(const Metrics& last, std::span<const GameRecord> games) {
  Metrics metrics{.generation = last.generation + 1,
                  .games = last.games + std::ssize(games),
                  .positions = last.positions,
                  .rating_seconds = last.rating_seconds};
  for (const GameRecord& game : games) {
    metrics.positions += std::ssize(game.searches);
    metrics.mean_length +=
        static_cast<double>(game.moves.size()) / static_cast<double>(games.size());
    const int value = value_for(Color::Black, game.result);
    metrics.black_wins += value > 0 ? 1 : 0;
    metrics.white_wins += value < 0 ? 1 : 0;
    metrics.draws += value == 0 ? 1 : 0;
  }
  return metrics;
}

// A weak net learns more from many games than from deep ones.
SelfPlaySettings selfplay_settings(const Config& config, int generation) {
  SelfPlaySettings settings = config.selfplay;
  if (generation < config.ramp_generations) {
    const double share = std::lerp(0.25, 1.0, 1.0 * generation / config.ramp_generations);
    settings.simulations = std::max(2, static_cast<int>(share * settings.simulations));
  }
  return settings;
}

std::int64_t steps_for(std::int64_t new_positions, const LearnerSettings& settings) {
  return std::max(
      std::llround(static_cast<double>(new_positions) * settings.reuse / settings.batch), 1LL);
}

}  // namespace

Training::Training(RunDirectory directory, const Config& config,
                   const std::optional<Net>& first_net, int threads)
    : directory_(std::move(directory)),
      config_(config),
      threads_(threads),
      state_(open_run(directory_, config, first_net)),
      committed_(state_.metrics),
      window_(config.game, config.replay),
      rater_(config, threads),
      earlier_seconds_(committed_.seconds) {}

void Training::run(double seconds, const std::stop_token& stop,
                   const std::function<void(const Metrics&)>& on_generation) {
  if (committed_.generation >= config_.generations) return;
  const Alarm end(seconds, stop);
  for (int generation = state_.window_start; generation <= committed_.generation; ++generation) {
    if (end.token().stop_requested()) return;
    window_.add(generation, directory_.load_generation(generation));
  }
  evaluators_ = fastest_evaluators(state_.optimizer.average, threads_);
  while (committed_.generation < config_.generations && run_generation(end.token())) {
    on_generation(committed_);
  }
}

bool Training::run_generation(const std::stop_token& stop) {
  const int generation = committed_.generation + 1;
  Optimizer& optimizer = state_.optimizer;
  const Stopwatch clock;

  const std::vector<GameRecord> games =
      play_games(config_.game, selfplay_settings(config_, generation), evaluators_,
                 derive_seed(config_.seed, Stream::Games, generation), threads_, stop)
          .games;
  if (stop.stop_requested()) return false;
  Metrics metrics = count_games(committed_, games);
  metrics.selfplay_seconds = clock.seconds();

  window_.add(generation, games);
  window_.trim(metrics.positions);
  const Losses losses = learn(optimizer, window_, config_.learner,
                              steps_for(metrics.positions - committed_.positions, config_.learner),
                              derive_seed(config_.seed, Stream::Batches), threads_, stop);
  if (stop.stop_requested()) return false;
  if (!optimizer.is_finite() || !std::isfinite(losses.policy + losses.value)) {
    throw std::runtime_error(fmt::format(
        "training diverged (NaN) in generation {}; generation {} is kept. Try a lower learner.rate",
        generation, committed_.generation));
  }
  optimizer.average.generation = generation;
  evaluators_ = fastest_evaluators(optimizer.average, threads_);
  metrics.policy_loss = losses.policy;
  metrics.value_loss = losses.value;
  metrics.learning_seconds = clock.seconds() - metrics.selfplay_seconds;
  metrics.seconds = earlier_seconds_ + clock_.seconds();

  const bool last = generation == config_.generations;
  rater_.rate_if_due(optimizer.average, evaluators_, last, metrics, stop);

  state_.metrics = metrics;
  state_.window_start = window_.first_generation();
  directory_.commit(state_, games, config_.keep_every);
  committed_ = metrics;
  return true;
}

}  // namespace tengen
