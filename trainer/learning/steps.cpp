#include "trainer/learning/steps.h"

#include <algorithm>

#include "model/torch/backend.h"
#include "model/torch/resident.h"
#include "support/thread_pool.h"

namespace tengen {
namespace {

// Smaller parts of a batch are not worth a thread, and give batch-norm too little to go on.
constexpr int kSmallestShard = 16;

int shards_in(std::size_t samples, int most) {
  return std::clamp(static_cast<int>(samples) / kSmallestShard, 1, most);
}

// Empty for a `part` past the last.
std::span<Sample> part_of(std::span<Sample> samples, std::size_t part, std::size_t parts) {
  const auto edge = [&](std::size_t at) { return samples.size() * std::min(at, parts) / parts; };
  return samples.subspan(edge(part), edge(part + 1) - edge(part));
}

// Sums over samples, in one list so that the ranks can add them up in one exchange.
class Sums {
 public:
  explicit Sums(std::size_t weights) : values_(weights + kExtras) {}

  std::span<float> all() { return values_; }
  std::span<float> gradient() { return all().subspan(kExtras); }
  float& stop_requests() { return values_[2]; }
  Losses losses() const { return {values_[0], values_[1]}; }

  void set_losses(const Losses& losses) {
    values_[0] = static_cast<float>(losses.policy);
    values_[1] = static_cast<float>(losses.value);
  }
  void fill(const Net& net, std::span<const Sample> samples) {
    std::ranges::fill(values_, 0.0F);
    if (!samples.empty()) set_losses(sum_gradients(net, samples, gradient()));
  }
  void add(const Sums& more) {
    std::ranges::transform(values_, more.values_, values_.begin(), std::plus());
  }

 private:
  static constexpr std::size_t kExtras = 3;
  std::vector<float> values_;
};

// A rank's part of each step's batch, and the threads that draw it.
class Batches {
 public:
  Batches(const ReplayWindow& window, int size, std::uint64_t seed, const Hardware& hardware)
      : window_(window),
        seed_(seed),
        all_(size),
        own_(part_of(all_, hardware.ranks->seat().rank,
                     shards_in(all_.size(), hardware.ranks->seat().ranks))),
        workers_(shards_in(own_.size(), hardware.threads)) {}

  std::span<const Sample> own() const { return own_; }
  int workers() const { return workers_; }

  std::span<const Sample> draw_shard(std::int64_t step, int worker) {
    const std::span<Sample> shard = part_of(own_, worker, workers_);
    for (Sample& sample : shard) {
      Random random(derive_seed(seed_, step, &sample - all_.data()));
      sample = window_.sample(random);
    }
    return shard;
  }

 private:
  const ReplayWindow& window_;
  std::uint64_t seed_;
  std::vector<Sample> all_;
  std::span<Sample> own_;
  int workers_;
};

Losses mean_of(const Losses& sum, std::int64_t samples) {
  return {sum.policy / static_cast<double>(samples), sum.value / static_cast<double>(samples)};
}

}  // namespace

Losses learn(Optimizer& optimizer, const ReplayWindow& window, const LearnerSettings& settings,
             std::int64_t steps, std::uint64_t seed, const Hardware& hardware,
             const std::stop_token& stop) {
  const Device& device = hardware.device;
  if (device.gpu && ResidentNet::suits(optimizer.current.layout))
    return learn_on_device(optimizer, window, settings, steps, seed, hardware, stop);
  Batches batches(window, settings.batch, seed, hardware);
  const int workers = batches.workers();
  const std::unique_ptr<SharedGradient> on_gpu =
      device.gpu ? shared_gradient(optimizer.current, device, workers) : nullptr;
  std::vector<Sums> shards(on_gpu ? 1 : workers, Sums(optimizer.current.weights.size()));
  Sums& sum = shards.front();
  ThreadPool pool(workers);

  Losses total;
  const std::int64_t earlier = optimizer.samples;
  for (std::int64_t step = 0; step < steps && sum.stop_requests() == 0; ++step) {
    if (on_gpu) on_gpu->begin(optimizer.current.weights);
    pool.run([&](int worker) {
      const std::span<const Sample> shard = batches.draw_shard(optimizer.steps, worker);
      on_gpu ? on_gpu->add(shard, worker) : shards[worker].fill(optimizer.current, shard);
    });
    if (on_gpu) sum.set_losses(on_gpu->finish(sum.gradient()));
    // In a fixed order, so that it is repeatable.
    for (const Sums& shard : std::span(shards).subspan(1)) sum.add(shard);
    sum.stop_requests() = stop.stop_requested() ? 1 : 0;
    hardware.ranks->sum(sum.all());

    pool.run([&](int worker) { optimizer.move_part(sum.gradient(), settings, worker, workers); });
    optimizer.end_step(settings);
    total += sum.losses();
  }
  return mean_of(total, optimizer.samples - earlier);
}

Losses learn_on_device(Optimizer& optimizer, const ReplayWindow& window,
                       const LearnerSettings& settings, std::int64_t steps, std::uint64_t seed,
                       const Hardware& hardware, const std::stop_token& stop) {
  Ranks& ranks = *hardware.ranks;
  Batches batches(window, settings.batch, seed, hardware);
  ThreadPool pool(batches.workers());
  ResidentNet net(
      {optimizer.current, optimizer.average, optimizer.first_moment, optimizer.second_moment},
      hardware.device);
  Sums sum(optimizer.current.weights.size());

  const std::int64_t earlier = optimizer.samples;
  for (std::int64_t step = 0; step < steps && sum.stop_requests() == 0; ++step) {
    pool.run([&](int worker) { batches.draw_shard(optimizer.steps, worker); });
    net.find_gradient(batches.own());
    sum.stop_requests() = stop.stop_requested() ? 1 : 0;
    if (ranks.seat().ranks > 1)
      net.exchange_gradient(sum.gradient(), [&] { ranks.sum(sum.all()); });
    net.move(optimizer.next_step(settings));
    optimizer.end_step(settings);
  }
  const Losses own = net.finish();
  std::array losses = {static_cast<float>(own.policy), static_cast<float>(own.value)};
  ranks.sum(losses);
  return mean_of({losses[0], losses[1]}, optimizer.samples - earlier);
}

}  // namespace tengen
