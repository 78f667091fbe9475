#include "trainer/training.h"

#include "support/alarm.h"
#include "support/error.h"

namespace tengen {

void Training::run(double seconds, const std::stop_token& stop,
                   const std::function<void(const Metrics&)>& on_generation) {
  if (replica_.is_finished()) return dismiss(*ranks_);
  const Stopwatch call;
  const Alarm end(seconds, stop);
  const std::stop_callback relay(end.token(), [&] { ranks_->request_stop(); });
  if (!replica_.lead(writer_.directory())) return;

  Metrics& metrics = replica_.state().metrics;
  while (!replica_.is_finished()) {
    // Play.
    const std::optional<Games> games = replica_.play();
    // Learn.
    if (!games || !replica_.learn(*games)) return;
    if (replica_.has_diverged()) {
      throw Diverged(
          fmt::format("training diverged (NaN) in generation {}; generation {} is kept. "
                      "Try a lower learning rate, such as learner.rate",
                      metrics.generation, saved_.generation));
    }
    // After a stop request in a rating nothing more is saved, but the loop must not end there: the
    // other ranks hear of the request only in their next step.
    if (metrics.generation != saved_.generation + 1) continue;
    // Evaluate.
    metrics.seconds = earlier_seconds_ + clock_.seconds();
    const double seconds_left = replica_.is_finished() ? 0 : seconds - call.seconds();
    const std::optional<RatingGames> rating =
        rater_.rate_if_due(replica_.player(), metrics, seconds_left, ranks_->stop_token());
    if (!rating && rater_.must_rate(metrics.generation)) continue;
    // Save.
    writer_.commit(replica_.state(), replica_.checkpoint().encode(), *games, rating);
    saved_ = metrics;
    on_generation(saved_);
  }
}

Training::Training(const RunDirectory& directory, const Config& config, const RunStart& start,
                   const Hardware& hardware, const Notify& notify,
                   std::optional<OfflineGames> offline)
    : ranks_(hardware.ranks),
      writer_(directory),
      replica_(open_run(writer_, config, start, notify), start.learner, hardware, notify,
               std::move(offline)),
      saved_(replica_.state().metrics),
      rater_(directory, config, start.learner, hardware.threads, notify),
      earlier_seconds_(saved_.seconds) {}

void dismiss(Ranks& ranks) { ranks.broadcast({}); }

std::optional<RunState> await_leader(Ranks& ranks) {
  const std::string bytes = ranks.broadcast({});
  return bytes.empty() ? std::nullopt : std::optional(decode_state(bytes));
}

void assist(const RunState& state, const RunStart& start, const Hardware& hardware,
            const std::stop_token& stop) {
  const std::stop_callback relay(stop, [&] { hardware.ranks->request_stop(); });
  start.learner->restore(state.learner, state.config);
  Replica replica(state, start.learner, hardware, [](const std::string&) {});
  if (!replica.follow()) return;
  while (!replica.is_finished() && !replica.has_diverged()) {
    const std::optional<Games> games = replica.play();
    if (!games || !replica.learn(*games)) return;
  }
}

}  // namespace tengen
