#include "trainer/replica.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <utility>

#include "trainer/learning/checkpoint_play.h"
#include "trainer/storage/recovery.h"

namespace tengen {
namespace {

// Without tactics the net is asked about every position.
ReplaySettings replay_settings(const Config& config) {
  ReplaySettings settings = config.replay;
  if (!config.selfplay.search.tactics) settings.settled_weight = 1;
  return settings;
}

// A weak net learns more from many games than from deep searches.
SelfPlaySettings ramped(const Config& config, int number, double earlier_positions) {
  constexpr double kUsualGameLength = 45;
  SelfPlaySettings settings = config.selfplay;
  const double generation = number + earlier_positions / (kUsualGameLength * settings.games);
  if (generation < config.ramp_generations) {
    const double share = std::lerp(0.25, 1.0, generation / config.ramp_generations);
    settings.simulations = std::max(2, static_cast<int>(share * settings.simulations));
  }
  return settings;
}

// Returns all ranks' games in order, or nothing unless there are `count` of them.
std::optional<Games> gather_games(Ranks& ranks, const Rules& rules, const SelfPlayResult& own,
                                  int count) {
  const std::vector<std::string> numbers = ranks.gather(
      {reinterpret_cast<const char*>(own.numbers.data()), own.numbers.size() * sizeof(int)});
  const std::vector<std::string> files = ranks.gather(encode_games(rules, own.games));
  Games games(count);
  for (std::size_t rank = 0; rank < files.size(); ++rank) {
    const char* next = numbers[rank].data();
    for (GameFile file = decode_games(files[rank]); GameRecord& game : file.games) {
      int number = 0;
      std::memcpy(&number, std::exchange(next, next + sizeof number), sizeof number);
      games[number] = std::move(game);
      --count;
    }
  }
  return count == 0 ? std::optional(std::move(games)) : std::nullopt;
}

// Starts the metrics of the generation after `last` with the statistics of its games.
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

std::int64_t steps_for(std::int64_t new_positions, const LearnerSettings& settings) {
  return std::max(
      std::llround(static_cast<double>(new_positions) * settings.reuse / settings.batch), 1LL);
}

bool is_finite(const TensorFile& file) {
  return std::ranges::all_of(file.tensors, [](const auto& entry) {
    return std::ranges::all_of(entry.second.values, [](float x) { return std::isfinite(x); });
  });
}

}  // namespace

Replica::Replica(RunState state, std::shared_ptr<Learner> learner, const Hardware& hardware,
                 const Notify& notify, std::optional<OfflineGames> offline)
    : state_(std::move(state)),
      learner_(std::move(learner)),
      checkpoint_(learner_->checkpoint(state_.config, state_.metrics.generation)),
      hardware_(hardware),
      notify_(notify),
      teacher_(hardware, notify, std::move(offline)),
      window_(state_.config.game, replay_settings(state_.config)) {}

bool Replica::lead(const RunDirectory& directory) {
  teacher_.resume(directory, state_);
  hardware_.ranks->broadcast(encode_state(state_));
  return fill_window([&](int generation) { return intact_games(directory, generation, notify_); });
}

std::optional<Games> Replica::play() {
  if (state_.teacher.offline_source.empty()) return self_play();
  std::optional<Games> games = broadcast_games(
      [&](int) { return teacher_.take_offline_games(state_); }, state_.metrics.generation + 1);
  if (!games) return std::nullopt;
  // Self-play stands in for offline games whose file is damaged or gone.
  if (games->empty()) return self_play();
  next_ = count_games(state_.metrics, *games);
  return games;
}

bool Replica::learn(const Games& games) {
  const Stopwatch clock;
  const Config& config = state_.config;
  const std::int64_t history = next_.positions + std::llround(earlier_positions());
  window_.add(next_.generation, games);
  window_.trim(history);
  std::optional<Losses> losses = learner_->learn(
      {.config = config,
       .generation = next_.generation,
       .window = window_,
       .steps = steps_for(next_.positions - state_.metrics.positions, config.learner),
       .seed = derive_seed(config.seed, Stream::Batches),
       .is_refilling =
           !window_.is_full(history) && next_.generation <= config.replay.refill_generations,
       .stop = hardware_.ranks->stop_token(),
       .notify = notify_});
  if (!losses) return false;
  check_heads(*losses);
  next_.losses = std::move(*losses);
  state_.metrics = next_;
  state_.window_start = window_.first_generation();
  state_.learner = learner_->save();
  has_diverged_ =
      learner_->has_diverged() || !is_finite(state_.learner) || !next_.has_sane_losses();
  // A net that has diverged cannot play.
  if (has_diverged_) return true;
  checkpoint_ = learner_->checkpoint(config, next_.generation);
  if (!teacher_.retire_if_done(state_, checkpoint_)) return false;
  state_.metrics.learning_seconds = clock.seconds();
  return true;
}

bool Replica::fill_window(const LoadGames& load) {
  for (int generation = state_.window_start; generation <= state_.metrics.generation;
       ++generation) {
    std::optional<Games> games = broadcast_games(load, generation);
    if (!games) return false;
    window_.add(generation, std::move(*games));
  }
  return true;
}

std::optional<Games> Replica::broadcast_games(const LoadGames& load, int generation) const {
  Ranks& ranks = *hardware_.ranks;
  const bool sends = ranks.leads() && !ranks.stop_token().stop_requested();
  const std::string bytes =
      ranks.broadcast(sends ? encode_games(state_.config.game, load(generation)) : "");
  return bytes.empty() ? std::nullopt : std::optional(decode_games(bytes).games);
}

std::optional<Games> Replica::self_play() {
  const Stopwatch clock;
  const Config& config = state_.config;
  const int generation = state_.metrics.generation + 1;
  const std::stop_token stop = hardware_.ranks->stop_token();
  const SelfPlayResult own = [&] {
    if (!games_ahead_.valid()) return self_play_job(generation)(stop);
    const std::stop_callback relay(stop, [&] { playing_ahead_.request_stop(); });
    return games_ahead_.get();
  }();
  if (config.learner.overlap && generation < config.generations &&
      state_.teacher.offline_source.empty()) {
    std::packaged_task task(self_play_job(generation + 1));
    games_ahead_ = task.get_future();
    playing_ahead_ = std::jthread(std::move(task));
  }
  std::optional<Games> games =
      gather_games(*hardware_.ranks, config.game, own, config.selfplay.games);
  if (!games) return std::nullopt;
  next_ = count_games(state_.metrics, *games);
  next_.load = own.load;
  next_.selfplay_seconds = clock.seconds();
  return games;
}

Replica::SelfPlayJob Replica::self_play_job(int generation) const {
  return [generation, config = state_.config, hardware = hardware_, net = player(),
          settings =
              ramped(state_.config, generation, earlier_positions())](const std::stop_token& stop) {
    Ranks& ranks = *hardware.ranks;
    const Ranks::Seat seat = ranks.seat();
    std::atomic<int> taken = 0;
    // Ranks that are learning cannot also ask the leader for games, so with overlap each has a
    // fixed share.
    const auto take = [&] {
      return config.learner.overlap ? seat.rank + seat.ranks * taken++
                                    : ranks.take_number(generation, settings.games);
    };
    const SelfPlaySetup setup(*net, settings);
    return play_games(config.game, setup.settings, setup.evaluators,
                      derive_seed(config.seed, Stream::Games, generation), hardware.threads, stop,
                      {seat.ranks, take});
  };
}

double Replica::earlier_positions() const {
  return static_cast<double>(learner_->earlier_samples()) / state_.config.learner.reuse;
}

}  // namespace tengen
