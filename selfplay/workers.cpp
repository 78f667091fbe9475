#include "selfplay/workers.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <utility>

#include "selfplay/selfplay_game.h"
#include "support/parallel.h"

namespace tengen {
namespace {

// Where batches bring nothing, more games in flight only crowd the cache and leave threads idle
// for longer at the end.
constexpr int kBatchWithoutGain = 2;

struct Job {
  const Rules& rules;
  const SelfPlaySettings& settings;
  std::uint64_t seed;
  int workers;
  std::atomic<int> next_game = 0;
  std::mutex result_lock{};
  SelfPlayResult result{};
};

class Worker {
 public:
  Worker(Job& job, int number, std::unique_ptr<Evaluator> evaluator)
      : job_(job), evaluator_(std::move(evaluator)), next_own_game_(number) {
    int batch = std::min(job.settings.batch, (job.settings.games - 1) / job.workers + 1);
    if (!evaluator_->gains_from_batches()) batch = std::min(batch, kBatchWithoutGain);
    for (int slot = 0; slot < batch; ++slot) slots_.emplace_back(job);
  }

  void run(const std::stop_token& stop) {
    std::int64_t evaluated = 0;
    for (Slot& slot : slots_) start_next(slot);
    while (!stop.stop_requested()) {
      leaves_.clear();
      for (Slot& slot : slots_) gather(slot);
      if (leaves_.empty()) break;
      if (evaluations_.size() < leaves_.size()) evaluations_.resize(leaves_.size());
      std::span<Evaluation> results = std::span(evaluations_).first(leaves_.size());
      evaluate(results, stop);
      if (stop.stop_requested()) break;
      evaluated += std::ssize(leaves_);
      for (Slot& slot : slots_) {
        if (slot.leaves > 0) slot.game.receive(results.first(slot.leaves));
        results = results.subspan(slot.leaves);
      }
    }
    const std::scoped_lock lock(job_.result_lock);
    job_.result.evaluations += evaluated;
    for (const Slot& slot : slots_) job_.result.simulations += slot.game.simulations();
  }

 private:
  struct Slot {
    explicit Slot(const Job& job) : game(job.rules, job.settings) {}

    SelfPlayGame game;
    int number = 0;
    std::size_t leaves = 0;
  };

  void start_next(Slot& slot) {
    // Results that may depend on the batch are repeatable only if each worker's games are fixed.
    slot.number = evaluator_->gains_from_batches()
                      ? std::exchange(next_own_game_, next_own_game_ + job_.workers)
                      : job_.next_game++;
    if (slot.number < job_.settings.games) slot.game.start(derive_seed(job_.seed, slot.number));
  }

  void gather(Slot& slot) {
    const std::size_t before = leaves_.size();
    while (slot.number < job_.settings.games) {
      slot.game.request(leaves_);
      if (leaves_.size() > before) break;
      job_.result.games[slot.number] = slot.game.record();
      start_next(slot);
    }
    slot.leaves = leaves_.size() - before;
  }

  // Openings add many leaves at once; the net still sees no more than a batch.
  void evaluate(std::span<Evaluation> results, const std::stop_token& stop) {
    const auto batch = static_cast<std::size_t>(job_.settings.batch);
    for (std::size_t begin = 0; begin < leaves_.size() && !stop.stop_requested(); begin += batch) {
      const std::size_t count = std::min(batch, leaves_.size() - begin);
      evaluator_->evaluate(std::span(leaves_).subspan(begin, count), results.subspan(begin, count));
    }
  }

  Job& job_;
  std::unique_ptr<Evaluator> evaluator_;
  int next_own_game_;
  std::deque<Slot> slots_;
  std::vector<Leaf> leaves_;
  std::vector<Evaluation> evaluations_;
};

}  // namespace

SelfPlayResult play_games(const Rules& rules, const SelfPlaySettings& settings,
                          const EvaluatorFactory& evaluators, std::uint64_t seed, int threads,
                          const std::stop_token& stop) {
  Job job{rules, settings, seed, std::min(threads, settings.games)};
  job.result.games.resize(settings.games);
  run_workers(job.workers, stop, [&](int number, const std::stop_token& stopped) {
    Worker(job, number, evaluators(rules)).run(stopped);
  });
  std::erase_if(job.result.games, [](const GameRecord& game) { return game.moves.empty(); });
  return std::move(job.result);
}

}  // namespace tengen
