#include "trainer/learner.h"

#include <algorithm>

#include "model/torch/backend.h"
#include "support/crew.h"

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

  void fill(const Net& net, std::span<const Sample> samples, const Device& device) {
    std::ranges::fill(values_, 0.0F);
    if (samples.empty()) return;
    const Losses found = sum_gradients(net, samples, gradient(), device);
    values_[0] = static_cast<float>(found.policy);
    values_[1] = static_cast<float>(found.value);
  }
  void add(const Sums& more) {
    std::ranges::transform(values_, more.values_, values_.begin(), std::plus());
  }

 private:
  static constexpr std::size_t kExtras = 3;
  std::vector<float> values_;
};

}  // namespace

Losses learn(Optimizer& optimizer, const ReplayWindow& window, const LearnerSettings& settings,
             std::int64_t steps, std::uint64_t seed, const Hardware& hardware,
             const std::stop_token& stop) {
  const Device& device = hardware.device;
  const Ranks::Seat& seat = hardware.ranks->seat();
  std::vector<Sample> batch(settings.batch);
  const std::span<Sample> own = part_of(batch, seat.rank, shards_in(batch.size(), seat.ranks));
  const int workers = shards_in(own.size(), hardware.threads);
  // A GPU takes the rank's samples all at once; the threads only draw them.
  std::vector<Sums> shards(device.gpu ? 1 : workers, Sums(optimizer.current.weights.size()));
  Sums& sum = shards.front();
  Crew crew(workers);

  Losses total;
  double samples = 0;
  for (std::int64_t step = 0; step < steps && sum.stop_requests() == 0; ++step) {
    crew.run([&](int worker) {
      const std::span<Sample> shard = part_of(own, worker, workers);
      for (Sample& sample : shard) {
        Random random(derive_seed(seed, optimizer.steps, &sample - batch.data()));
        sample = window.sample(random);
      }
      if (!device.gpu) shards[worker].fill(optimizer.current, shard, device);
    });
    if (device.gpu) sum.fill(optimizer.current, own, device);
    // In a fixed order, so that it is repeatable.
    for (const Sums& shard : std::span(shards).subspan(1)) sum.add(shard);
    sum.stop_requests() = stop.stop_requested() ? 1 : 0;
    hardware.ranks->sum(sum.all());

    crew.run([&](int worker) {
      optimizer.move_part(sum.gradient(), settings, worker, workers, device);
    });
    optimizer.end_step(settings);
    total += sum.losses();
    samples += settings.batch;
  }
  return {total.policy / samples, total.value / samples};
}

}  // namespace tengen
