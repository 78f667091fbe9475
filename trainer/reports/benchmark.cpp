#include "trainer/reports/benchmark.h"

#include <atomic>

#include "game/random_opening.h"
#include "model/torch/backend.h"
#include "search/classic/simple_players.h"
#include "support/alarm.h"
#include "support/parallel.h"
#include "trainer/learning/checkpoint_play.h"
#include "trainer/learning/net_learner.h"
#include "trainer/learning/steps.h"

namespace tengen {
namespace {

constexpr int kGames = 200;
constexpr int kLongestGame = 60;
constexpr double kMillisecondsPerSearch = 100;

// Greedy games from random openings are realistic, and the same whatever the net.
std::vector<GameRecord> sample_games(const Rules& rules) {
  Random random(1);
  std::unique_ptr<Player> player = std::make_unique<RandomPlayer>();
  if (rules.has_rows()) player = std::make_unique<GreedyPlayer>(rules);
  std::vector<GameRecord> games(kGames);
  for (GameRecord& game : games) {
    Position position = random_opening(rules, random.between(2, 8), random);
    do {
      const Point move = player->decide(position, {}, {}).turn.front();
      game.searches.push_back({0, static_cast<std::uint32_t>(game.policies.size()), 1});
      game.policies.push_back({move, 1});
      position.play(move);
    } while (!position.is_over() && position.move_count() < kLongestGame);
    game.moves.assign(position.moves().begin(), position.moves().end());
    game.result = position.result();
  }
  return games;
}

std::vector<Position> sample_positions(const Rules& rules) {
  std::vector<Position> positions;
  for (const GameRecord& game : sample_games(rules)) {
    Position position(rules);
    for (const Point move : game.moves) {
      if (position.move_count() >= game.opening_length()) positions.push_back(position);
      position.play(move);
    }
  }
  return positions;
}

// `work` runs on each thread until it is stopped, and returns how much it has done.
double rate_of(const Benchmark& benchmark,
               const std::function<std::int64_t(const std::stop_token&)>& work) {
  std::atomic<std::int64_t> total = 0;
  const Stopwatch clock;
  const Alarm end(benchmark.seconds, {});
  run_workers(benchmark.hardware.threads, end.token(),
              [&](int, const std::stop_token& stop) { total += work(stop); });
  return static_cast<double>(total) / clock.seconds();
}

double evaluation_rate(const Benchmark& benchmark, const EvaluatorFactory& evaluators) {
  const Config& config = benchmark.config;
  const std::vector<Position> positions = sample_positions(config.game);
  const auto batch = static_cast<std::size_t>(config.selfplay.batch);
  std::vector<Leaf> leaves;
  for (std::size_t index = 0; index < positions.size() || index % batch != 0; ++index) {
    const Position& position = positions[index % positions.size()];
    leaves.push_back({observe(position), position.legal_moves()});
  }
  return rate_of(benchmark, [&](const std::stop_token& stop) {
    const std::unique_ptr<Evaluator> evaluator = evaluators(config.game);
    std::vector<Evaluation> evaluations(batch);
    std::size_t done = 0;
    for (; !stop.stop_requested(); done += batch) {
      evaluator->evaluate(std::span(leaves).subspan(done % leaves.size(), batch), evaluations);
    }
    return static_cast<std::int64_t>(done);
  });
}

}  // namespace

double Benchmark::evaluations_per_second() const {
  const SelfPlaySetup setup(*net_checkpoint(net, hardware), config.selfplay);
  return evaluation_rate(*this, setup.evaluators);
}

double Benchmark::plain_evaluations_per_second() const {
  return evaluation_rate(*this, plain_evaluators(net));
}

Benchmark::SelfPlaySpeed Benchmark::selfplay_per_second() const {
  const SelfPlaySetup setup(*net_checkpoint(net, hardware), config.selfplay);
  SelfPlaySpeed done{};
  const Stopwatch clock;
  const Alarm end(seconds, {});
  for (int round = 0; !end.token().stop_requested(); ++round) {
    const SelfPlayResult result =
        play_games(config.game, setup.settings, setup.evaluators, derive_seed(config.seed, round),
                   hardware.threads, end.token());
    if (round == 0) done.load = result.load;
    done.simulations += static_cast<double>(result.simulations);
    done.evaluations += static_cast<double>(result.evaluations);
  }
  return {done.simulations / clock.seconds(), done.evaluations / clock.seconds(), done.load};
}

double Benchmark::samples_per_second() const {
  ReplayBuffer window(config.game, config.replay);
  window.add(1, sample_games(config.game));
  Optimizer optimizer(net);
  const Stopwatch clock;
  const Alarm end(seconds, {});
  learn(optimizer, window, config.learner, INT32_MAX, config.seed, hardware, end.token());
  return static_cast<double>(optimizer.samples) / clock.seconds();
}

double Benchmark::nodes_per_second(const Entrant& entrant) const {
  const std::vector<Position> positions = sample_positions(config.game);
  return rate_of(*this, [&](const std::stop_token& stop) {
    const std::unique_ptr<Player> player = entrant.make();
    Random random(1);
    std::int64_t nodes = 0;
    while (!stop.stop_requested()) {
      nodes += player->decide(random.pick(positions), {kMillisecondsPerSearch}, stop).nodes;
    }
    return nodes;
  });
}

}  // namespace tengen
