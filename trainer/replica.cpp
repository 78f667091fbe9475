#include "trainer/replica.h"

#include <atomic>
#include <cmath>
#include <cstring>
#include <utility>

#include "trainer/learning/steps.h"
#include "trainer/distillation/teacher.h"

namespace tengen {
namespace {

// Without tactics the net is asked about every position.
ReplaySettings replay_settings(const Config& config) {
  ReplaySettings settings = config.replay;
  if (!config.selfplay.search.tactics) settings.settled_weight = 1;
  return settings;
}

// Those that the first net's samples will have come from.
double earlier_positions(const RunState& state) {
  return static_cast<double>(state.optimizer.earlier_samples) / state.config.learner.reuse;
}

// A weak net learns more from many games than from deep ones.
SelfPlaySettings ramped(SelfPlaySettings settings, const RunState& state, int number) {
  constexpr double kUsualGameLength = 45;
  const double generation = number + earlier_positions(state) / (kUsualGameLength * settings.games);
  if (generation < state.config.ramp_generations) {
    const double share = std::lerp(0.25, 1.0, generation / state.config.ramp_generations);
    settings.simulations = std::max(2, static_cast<int>(share * settings.simulations));
  }
  return settings;
}

// All ranks' games in order, or nothing unless there are `count` of them.
std::optional<std::vector<GameRecord>> gather_games(Ranks& ranks, const Rules& rules,
                                                    const SelfPlayResult& own, int count) {
  const std::vector<std::string> numbers = ranks.gather(
      {reinterpret_cast<const char*>(own.numbers.data()), own.numbers.size() * sizeof(int)});
  const std::vector<std::string> files = ranks.gather(encode_games(rules, own.games));
  std::vector<GameRecord> games(count);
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

std::int64_t steps_for(std::int64_t new_positions, const LearnerSettings& settings) {
  return std::max(
      std::llround(static_cast<double>(new_positions) * settings.reuse / settings.batch), 1LL);
}

}  // namespace

Replica::Replica(RunState state, Hardware hardware)
    : state_(std::move(state)),
      hardware_(std::move(hardware)),
      window_(state_.config.game, replay_settings(state_.config)) {}

std::optional<std::vector<GameRecord>> Replica::shared_games(const LoadGames& load,
                                                             int generation) const {
  Ranks& ranks = *hardware_.ranks;
  const bool sends = ranks.leads() && !ranks.stop_token().stop_requested();
  const std::string bytes =
      ranks.broadcast(sends ? encode_games(state_.config.game, load(generation)) : "");
  return bytes.empty() ? std::nullopt : std::optional(decode_games(bytes).games);
}

bool Replica::recall(const LoadGames& load) {
  for (int generation = state_.window_start; generation <= state_.metrics.generation;
       ++generation) {
    std::optional<std::vector<GameRecord>> games = shared_games(load, generation);
    if (!games) return false;
    window_.add(generation, std::move(*games));
  }
  return true;
}

void Replica::take_offline_games(LoadGames load, std::function<bool()> has_more) {
  load_offline_ = std::move(load);
  has_more_offline_ = std::move(has_more);
  ask_whether_offline();
}

void Replica::ask_whether_offline() {
  Ranks& ranks = *hardware_.ranks;
  is_offline_ = !ranks.broadcast(ranks.leads() && has_more_offline_() ? "more" : "").empty();
}

Replica::Playing Replica::games_of(int generation) const {
  return
      [generation, config = state_.config, hardware = hardware_, player = state_.player(),
       settings = ramped(state_.config.selfplay, state_, generation)](const std::stop_token& stop) {
        Ranks& ranks = *hardware.ranks;
        const Ranks::Seat seat = ranks.seat();
        std::atomic<int> dealt = 0;
        // Ranks that are learning cannot also ask each other for games, so then those are dealt
        // out.
        const auto take = [&] {
          return config.learner.overlap ? seat.rank + seat.ranks * dealt++
                                        : ranks.take_number(generation, settings.games);
        };
        return play_games(config.game, selfplay_on(hardware.device, settings, player.shape),
                          selfplay_evaluators(player, settings, hardware),
                          derive_seed(config.seed, Stream::Games, generation), hardware.threads,
                          stop, {seat.ranks, take});
      };
}

SelfPlayResult Replica::own_games() {
  const std::stop_token stop = hardware_.ranks->stop_token();
  if (!games_ahead_.valid()) return games_of(state_.metrics.generation + 1)(stop);
  const std::stop_callback relay(stop, [&] { playing_ahead_.request_stop(); });
  return games_ahead_.get();
}

std::optional<std::vector<GameRecord>> Replica::play() {
  const Stopwatch clock;
  const Config& config = state_.config;
  if (is_offline_) {
    std::optional<std::vector<GameRecord>> games =
        shared_games(load_offline_, state_.metrics.generation + 1);
    if (!games) return std::nullopt;
    ask_whether_offline();
    next_ = count_games(state_.metrics, *games);
    if (!games->empty()) return games;
  }
  const SelfPlayResult own = own_games();
  std::optional<std::vector<GameRecord>> games =
      gather_games(*hardware_.ranks, config.game, own, config.selfplay.games);
  if (!games) return std::nullopt;
  next_ = count_games(state_.metrics, *games);
  next_.load = own.load;
  next_.selfplay_seconds = clock.seconds();
  if (config.learner.overlap && next_.generation < config.generations && !is_offline_) {
    std::packaged_task task(games_of(next_.generation + 1));
    games_ahead_ = task.get_future();
    playing_ahead_ = std::jthread(std::move(task));
  }
  return games;
}

bool Replica::learn_from(const std::vector<GameRecord>& games) {
  const Stopwatch clock;
  const Config& config = state_.config;
  const std::int64_t history = next_.positions + std::llround(earlier_positions(state_));
  window_.add(next_.generation, games);
  window_.trim(history);
  const std::optional<Losses> losses =
      take_steps(state_.optimizer.steps == 0 && !window_.is_full(history) &&
                 next_.generation <= config.replay.refill_generations);
  if (!losses) return false;
  // Unlike processors round differently, so the ranks' weights could otherwise drift apart.
  for (const auto& [name, values] : RunState::tensors_of(state_)) hardware_.ranks->follow(*values);
  next_.policy_loss = (*losses)[0].loss;
  next_.value_loss = (*losses)[1].loss;
  state_.metrics = next_;
  state_.window_start = window_.first_generation();
  if (!retire_teacher_if_level()) return false;
  state_.metrics.learning_seconds = clock.seconds();
  return true;
}

std::optional<Losses> Replica::take_steps(bool is_refilling) {
  const Config& config = state_.config;
  // While the window refills, one step of a copy gives the losses.
  std::optional<Optimizer> copy;
  Optimizer& optimizer = is_refilling ? copy.emplace(state_.optimizer) : state_.optimizer;
  const NetShape shape =
      shape_after(optimizer.current.shape, config.growth, optimizer.all_samples());
  if (shape != optimizer.current.shape)
    optimizer.grow(shape, derive_seed(config.seed, Stream::Growth, optimizer.steps));
  const std::int64_t steps =
      is_refilling ? 1 : steps_for(next_.positions - state_.metrics.positions, config.learner);
  const std::int64_t last_step = optimizer.steps + steps;
  const Losses losses =
      learn(optimizer, window_, config.learner, steps, derive_seed(config.seed, Stream::Batches),
            hardware_, hardware_.ranks->stop_token());
  return optimizer.steps < last_step ? std::nullopt : std::optional(losses);
}

bool Replica::retire_teacher_if_level() {
  // A net that has diverged could not play.
  if (!state_.teacher || state_.optimizer.has_diverged()) return true;
  Ranks& ranks = *hardware_.ranks;
  const bool caught_up = ranks.leads() && has_caught_up(state_, hardware_);
  const std::string verdict = ranks.broadcast(ranks.stop_token().stop_requested() ? ""
                                              : caught_up                         ? "level"
                                                                                  : "behind");
  if (verdict == "level") state_.teacher.reset();
  return !verdict.empty();
}

}  // namespace tengen
