#include "trainer/training.h"

#include <cmath>

#include "support/alarm.h"
#include "support/error.h"
#include "trainer/config/settings.h"
#include "trainer/startup/net_start.h"

namespace tengen {
namespace {

RunDirectory checked(const RunDirectory& directory, const Config& config,
                     const Hardware& hardware) {
  check_start(config, hardware);
  directory.holds_run();
  return directory;
}

// A finished run trains nothing, so its config.yaml must not come to name settings that it never
// used.
Config for_finished_run(const RunDirectory& directory, const RunState& state, const Config& wanted,
                        const Notify& notify) {
  Config kept = stored_config(directory, [](const std::string&) {}).value_or(state.config);
  kept.generations = wanted.generations;
  kept.tensorboard = wanted.tensorboard;
  for (const Setting& setting : all_settings()) {
    if (setting.get(kept) == setting.get(wanted)) continue;
    notify(
        fmt::format("{} stays {}, since the run is finished; to train on with {}, also give "
                    "--generations above {}",
                    setting.key, setting.get(kept), setting.get(wanted), state.metrics.generation));
  }
  return kept;
}

RunState open_run(RunWriter& writer, Config config, const std::optional<Net>& first_net,
                  const Notify& notify) {
  const RunDirectory& directory = writer.directory();
  const std::string name = directory.path().string();
  std::optional<RunState> state = last_whole_state(directory, notify);
  if (state) at_place(name, [&] { check_same_run(state->config, config); });
  // Nothing has been learnt at generation 0, so --init may still replace the weights.
  const bool is_untrained = !state || state->metrics.generation == 0;
  if (is_untrained && !first_net && std::filesystem::exists(directory.pending_init_file())) {
    throw InputError(
        "{} was to start from an --init net, but stopped before it had saved that net; give --init "
        "again, or use --out for a new run",
        name);
  }
  if (!state || (first_net && is_untrained)) {
    state = first_state(config, first_net);
    if (first_net) writer.await_first_net();
    if (const NetShape& shape = state->optimizer.current.shape;
        first_net && first_net->shape != shape) {
      notify(fmt::format(
          fmt::runtime(state->teacher
                           ? "the --init net, {}, plays the games and stays the run's net until a "
                             "new {}, saved as pupil.safetensors, is level with it"
                           : "the --init net grows from {} to {}"),
          to_string(first_net->shape), to_string(shape)));
    }
  } else if (first_net && began_otherwise(directory, config, first_net)) {
    throw InputError(
        "{} did not start from the --init net; leave out --init to go on, or use --out for a new "
        "run",
        name);
  }
  if (state->metrics.generation >= std::max(config.generations, 1))
    config = for_finished_run(directory, *state, config, notify);
  for (const std::string& change : describe_changes(state->config, config))
    notify(fmt::format("{} after generation {}", change, state->metrics.generation));
  if (state->metrics.generation == 0) state->config = config;
  writer.go_on_from(*state, config, notify);
  state->config = config;
  return std::move(*state);
}

bool has_diverged(const RunState& state) {
  return state.optimizer.has_diverged() ||
         !std::isfinite(state.metrics.policy_loss + state.metrics.value_loss);
}

}  // namespace

void check_start(const Config& config, const Hardware& hardware, int runs) {
  check_config(config);
  check_memory(config, hardware, runs);
}

Training::Training(const RunDirectory& directory, const Config& config,
                   const std::optional<Net>& first_net, const Hardware& hardware, Notify notify,
                   OfflineGames offline)
    : ranks_(hardware.ranks),
      notify_(std::move(notify)),
      offline_(std::move(offline)),
      writer_(checked(directory, config, hardware)),
      replica_(open_run(writer_, config, first_net, notify_), hardware),
      committed_(replica_.state().metrics),
      rater_(directory, config, hardware, notify_),
      earlier_seconds_(committed_.seconds) {}

void Training::run(double seconds, const std::stop_token& stop,
                   const std::function<void(const Metrics&)>& on_generation) {
  if (replica_.is_finished()) return dismiss(*ranks_);
  offline_.resume(writer_.directory(), replica_.state(), notify_);
  const Stopwatch call;
  const Alarm end(seconds, stop);
  const std::stop_callback relay(end.token(), [&] { ranks_->request_stop(); });
  ranks_->broadcast(encode_state(replica_.state()));
  const auto load = [&](int generation) {
    return whole_games(writer_.directory(), generation, notify_);
  };
  if (!replica_.recall(load)) return;
  replica_.take_offline_games([&](int) { return offline_.take(notify_); },
                              [&] { return offline_.has_more(); });
  // After a spoilt rating too, since the other ranks learn of a stop only in their next step.
  for (std::vector<GameRecord> games; !replica_.is_finished() && play_and_learn(games);) {
    if (rate_and_save(games, replica_.is_finished() ? 0 : seconds - call.seconds()))
      on_generation(committed_);
  }
}

bool Training::play_and_learn(std::vector<GameRecord>& games) {
  RunState& state = replica_.state();
  const bool was_offline = replica_.is_offline();
  const NetShape old_shape = shape();
  const bool had_teacher = state.teacher.has_value();
  std::optional<std::vector<GameRecord>> played = replica_.play();
  if (!played || !replica_.learn_from(*played)) return false;
  games = std::move(*played);
  offline_.note_progress(state.offline, replica_.is_offline());
  if (has_diverged(state)) {
    throw Diverged(fmt::format(
        "training diverged (NaN) in generation {}; generation {} is kept. Try a lower learner.rate",
        state.metrics.generation, committed_.generation));
  }
  const int generation = state.metrics.generation;
  if (shape() != old_shape)
    notify_(fmt::format("the net grew to {} in generation {}", to_string(shape()), generation));
  if (had_teacher && !state.teacher)
    notify_(fmt::format("generation {} is level with the --init net, and takes over", generation));
  if (was_offline && !replica_.is_offline() && !replica_.is_finished())
    notify_("the stored games are used up, so the run now plays its own");
  if (generation == 1 && state.optimizer.steps == 0)
    notify_("the net begins to learn once the replay window is refilled");
  return true;
}

bool Training::rate_and_save(std::span<const GameRecord> games, double seconds_left) {
  RunState& state = replica_.state();
  if (state.metrics.generation != committed_.generation + 1) return false;
  state.metrics.seconds = earlier_seconds_ + clock_.seconds();
  const std::optional<RatingGames> rating =
      rater_.rate_if_due(state, seconds_left, ranks_->stop_token());
  if (!rating && rater_.must_rate(state.metrics.generation)) return false;
  writer_.commit(state, games, rating);
  committed_ = state.metrics;
  return true;
}

void dismiss(Ranks& ranks) { ranks.broadcast({}); }

std::optional<RunState> await_leader(Ranks& ranks) {
  const std::string bytes = ranks.broadcast({});
  return bytes.empty() ? std::nullopt : std::optional(decode_state(bytes));
}

void assist(RunState state, const Hardware& hardware, const std::stop_token& stop) {
  check_memory(state.config, hardware);
  const std::stop_callback relay(stop, [&] { hardware.ranks->request_stop(); });
  Replica replica(std::move(state), hardware);
  if (!replica.recall({})) return;
  replica.take_offline_games({}, {});
  while (!replica.is_finished() && !has_diverged(replica.state())) {
    const std::optional<std::vector<GameRecord>> games = replica.play();
    if (!games || !replica.learn_from(*games)) return;
  }
}

}  // namespace tengen
