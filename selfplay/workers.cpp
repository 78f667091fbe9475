#include "selfplay/workers.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "model/batch_queue.h"
#include "search/mcts/prefetch.h"
#include "selfplay/game_review.h"
#include "selfplay/selfplay_game.h"
#include "support/parallel.h"

namespace tengen {
namespace {

// A pattern net rates about 64 moves.
constexpr std::size_t kUsualEvaluationBytes = offsetof(Evaluation, logits) + 64 * sizeof(float);

int divide_up(int count, int parts) { return (count + parts - 1) / parts; }

struct Job {
  const Rules& rules;
  const SelfPlaySettings& settings;
  std::uint64_t seed;
  const GameShare& share;
  int workers;
  BatchMeter meter;
  std::optional<BatchQueue> queue{};
  std::atomic<int> next_game = 0;
  std::atomic<std::int64_t> simulations = 0;
  std::atomic<std::int64_t> evaluations = 0;
  // The games are indexed by number.
  std::vector<GameRecord> games{};
};

struct Slot {
  explicit Slot(const Job& job) : game(job.rules, job.settings) {}

  SelfPlayGame game;
  int number = 0;
};

// Games whose leaves go to the net together.
struct Group {
  // The servers may still be writing to it.
  ~Group() {
    if (answer.valid()) answer.wait();
  }

  // After `advance`, each slot has a leaf and an evaluation at its own index.
  std::vector<std::unique_ptr<Slot>> slots;
  std::vector<Leaf> leaves;
  std::vector<Evaluation> evaluations;
  std::future<void> answer;
};

// A game has left the cache by its next turn, so the games after `index` are fetched meanwhile.
// Each passes through all the stages as its turn comes nearer.
void prefetch_after(const Group& group, std::size_t index) {
  for (int stage = Search::kPrefetchStages; stage-- > 0 && ++index < group.slots.size();) {
    group.slots[index]->game.prefetch(stage);
    if (stage == Search::kPrefetchStages - 1)
      prefetch_bytes(&group.evaluations[index], kUsualEvaluationBytes);
  }
}

class Worker {
 public:
  // With servers a worker searches one group while they evaluate the other.
  Worker(Job& job, const EvaluatorFactory& evaluators) : job_(job), groups_(job.queue ? 2 : 1) {
    const bool reviews = reviews_games(job.rules, job.settings);
    if (!job.queue || (reviews && !job.queue->gains_from_batches()))
      evaluator_ = evaluators(job.rules);
    if (reviews) review_.emplace(job.rules, job.settings.proof_nodes, evaluator_.get());
  }

  void run(const std::stop_token& stop) {
    const Stopwatch clock;
    fill_groups();
    for (bool has_games = true; has_games && !stop.stop_requested();) {
      has_games = false;
      for (Group& group : groups_) {
        wait_for(group);
        advance(group);
        if (group.slots.empty()) continue;
        has_games = true;
        send(group);
      }
    }
    for (const Group& group : groups_) {
      for (const auto& slot : group.slots) job_.simulations += slot->game.simulations();
    }
    job_.evaluations += evaluations_;
    job_.meter.add_searcher(clock.seconds(), seconds_waiting_);
  }

 private:
  void fill_groups() {
    SelfPlaySettings own = job_.settings;
    own.games = divide_up(own.games, job_.share.processes);
    const int slots = divide_up(games_in_flight(own, job_.workers), job_.workers);
    for (int index = 0; index < slots; ++index) {
      auto slot = std::make_unique<Slot>(job_);
      if (!start_next(*slot)) return;
      groups_[index % groups_.size()].slots.push_back(std::move(slot));
    }
  }

  bool start_next(Slot& slot) {
    slot.number = job_.share.take ? job_.share.take() : job_.next_game++;
    if (slot.number >= job_.settings.games) return false;
    slot.game.start(derive_seed(job_.seed, slot.number));
    return true;
  }

  // Returns whether the slot still has a game.
  bool request(Slot& slot, Leaf& leaf) {
    while (!slot.game.request(leaf)) {
      job_.games[slot.number] = slot.game.record();
      if (review_) review_->correct(job_.games[slot.number]);
      if (!start_next(slot)) return false;
    }
    return true;
  }

  // Gives each game its evaluation, if it has one, and takes its next leaf.
  void advance(Group& group) {
    group.leaves.resize(group.slots.size());
    evaluations_ += std::ssize(group.evaluations);
    std::size_t count = 0;
    for (std::size_t index = 0; index < group.slots.size(); ++index) {
      std::unique_ptr<Slot>& slot = group.slots[index];
      if (index < group.evaluations.size()) {
        prefetch_after(group, index);
        slot->game.receive(group.evaluations[index]);
      }
      if (request(*slot, group.leaves[count])) {
        ++count;
      } else {
        job_.simulations += std::exchange(slot, nullptr)->game.simulations();
      }
    }
    std::erase(group.slots, nullptr);
    group.leaves.resize(count);
    group.evaluations.resize(count);
  }

  void send(Group& group) {
    if (job_.queue) {
      group.answer = job_.queue->submit(group.leaves, group.evaluations);
    } else {
      evaluator_->evaluate(group.leaves, group.evaluations);
    }
  }

  void wait_for(Group& group) {
    if (!group.answer.valid()) return;
    const Stopwatch clock;
    group.answer.get();
    seconds_waiting_ += clock.seconds();
  }

  Job& job_;
  std::unique_ptr<Evaluator> evaluator_;
  std::optional<GameReview> review_;

  std::int64_t evaluations_ = 0;
  double seconds_waiting_ = 0;
  std::vector<Group> groups_;
};

}  // namespace

int games_in_flight(const SelfPlaySettings& settings, int threads) {
  int wanted = threads;
  // Each server needs a batch, and one more batch is being searched.
  if (settings.servers > 0) wanted = std::max((settings.servers + 1) * settings.batch, 2 * threads);
  return std::min(wanted, settings.games);
}

SelfPlayResult play_games(const Rules& rules, const SelfPlaySettings& settings,
                          const EvaluatorFactory& evaluators, std::uint64_t seed, int threads,
                          const std::stop_token& stop, const GameShare& share) {
  const int workers =
      std::min({threads, divide_up(settings.games, share.processes),
                divide_up(games_in_flight(settings, threads), settings.least_games_per_thread)});
  Job job{rules, settings, seed, share, workers, BatchMeter(settings.batch)};
  job.games.resize(settings.games);
  if (settings.servers > 0)
    job.queue.emplace(job.meter.watch(evaluators), rules, settings.batch, settings.servers);
  run_workers(workers, stop,
              [&](int, const std::stop_token& stopped) { Worker(job, evaluators).run(stopped); });

  SelfPlayResult result{{}, {}, job.simulations, job.evaluations, job.meter.load()};
  for (int number = 0; number < settings.games; ++number) {
    if (job.games[number].moves.empty()) continue;
    result.games.push_back(std::move(job.games[number]));
    result.numbers.push_back(number);
  }
  return result;
}

}  // namespace tengen
