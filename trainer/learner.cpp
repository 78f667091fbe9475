#include "trainer/learner.h"

#include <algorithm>
#include <atomic>
#include <barrier>

#include "model/torch/backend.h"
#include "support/parallel.h"

namespace tengen {
namespace {

// Smaller parts of a batch are not worth a thread, and give batch-norm too little to go on.
constexpr int kSmallestShard = 16;

struct Shard {
  std::vector<float> gradient;
  Losses losses;
};

}  // namespace

Losses learn(Optimizer& optimizer, const ReplayWindow& window, const LearnerSettings& settings,
             std::int64_t steps, std::uint64_t seed, int threads, const std::stop_token& stop) {
  const int workers = std::clamp(settings.batch / kSmallestShard, 1, threads);
  std::vector<Shard> shards(workers, {std::vector<float>(optimizer.current.weights.size()), {}});
  const std::int64_t first_step = optimizer.steps;
  Losses total;

  // The workers meet twice in a step, and one of them runs this while the others wait. The sum is
  // in a fixed order, so it is repeatable.
  std::atomic<bool> abandoned = false;
  bool finished = steps == 0;
  bool is_summed = false;
  std::vector<float>& sum = shards[0].gradient;
  std::barrier together(workers, [&]() noexcept {
    finished = abandoned;
    if (finished) return;
    is_summed = !is_summed;
    if (!is_summed) {
      optimizer.end_step(settings);
      finished = optimizer.steps == first_step + steps || stop.stop_requested();
      return;
    }
    for (const Shard& shard : shards) {
      if (&shard.gradient != &sum)
        std::ranges::transform(sum, shard.gradient, sum.begin(), std::plus());
      total += shard.losses;
    }
  });

  run_workers(workers, {}, [&](int worker, const std::stop_token&) {
    std::vector<Sample> samples;
    while (!finished) {
      try {
        if (is_summed) {
          optimizer.move_part(sum, settings, worker, workers);
        } else {
          samples.clear();
          for (int index = worker; index < settings.batch; index += workers) {
            Random random(derive_seed(seed, optimizer.steps, index));
            samples.push_back(window.sample(random));
          }
          shards[worker].losses =
              sum_gradients(optimizer.current, samples, shards[worker].gradient);
        }
      } catch (...) {
        abandoned = true;
        together.arrive_and_drop();
        throw;
      }
      together.arrive_and_wait();
    }
  });
  const auto samples =
      static_cast<double>(std::max<std::int64_t>(optimizer.steps - first_step, 1) * settings.batch);
  return {total.policy / samples, total.value / samples};
}

}  // namespace tengen
