#include "trainer/learning/steps.h"

#include <algorithm>

#include "model/torch/backend.h"
#include "support/thread_pool.h"

namespace tengen {
namespace {

// Smaller parts of a batch are not worth a thread, and give batch-norm too little to go on.
constexpr int kSmallestShard = 16;

int shards_in(std::size_t samples, int most) {
  return std::clamp(static_cast<int>(samples) / kSmallestShard, 1, most);
}

// Sums over samples, in one list so that the ranks can add them up in one exchange.
class Sums {
 public:
  explicit Sums(const Net& net)
      : heads_(net.plan.heads.size()), values_(1 + heads_ + net.weights.size()) {}

  std::span<float> all() { return values_; }
  float& stop_requests() { return values_[0]; }
  std::span<float> losses() { return all().subspan(1, heads_); }
  std::span<float> gradient() { return all().subspan(1 + heads_); }

  void fill(const Net& net, std::span<const Sample> samples, const GradientSum& sum) {
    std::ranges::fill(values_, 0.0F);
    if (samples.empty()) return;
    std::ranges::transform(sum(net, samples, gradient()), losses().begin(),
                           [](double loss) { return static_cast<float>(loss); });
  }
  void add(const Sums& more) {
    std::ranges::transform(values_, more.values_, values_.begin(), std::plus());
  }

 private:
  std::size_t heads_;
  std::vector<float> values_;
};

}  // namespace

Losses learn(Optimizer& optimizer, const ReplayBuffer& window, const LearnerSettings& settings,
             std::int64_t steps, std::uint64_t seed, const Hardware& hardware,
             const std::stop_token& stop) {
  const Net& net = optimizer.current;
  const Device& device = hardware.device;
  const Ranks::Seat seat = hardware.ranks->seat();
  std::vector<Sample> batch(settings.batch);
  const std::span<Sample> own =
      part_of(std::span(batch), seat.rank, shards_in(batch.size(), seat.ranks));
  const int workers = shards_in(own.size(), hardware.threads);
  // A GPU takes the rank's samples all at once.
  std::vector<Sums> shards(device.gpu ? 1 : workers, Sums(net));
  Sums& sum = shards.front();
  ThreadPool pool(workers);
  const GradientSum summer = device.gpu ? gpu_gradients(net, device, pool) : sum_gradients;

  Losses losses;
  for (const Head& head : net.plan.heads) losses.push_back({head.name});
  const std::int64_t earlier = optimizer.samples;
  for (std::int64_t step = 0; step < steps && sum.stop_requests() == 0; ++step) {
    pool.run([&](int worker) {
      const std::span<Sample> shard = part_of(own, worker, workers);
      for (Sample& sample : shard) {
        Random random(derive_seed(seed, optimizer.steps, &sample - batch.data()));
        sample = window.sample(random);
      }
      if (!device.gpu) shards[worker].fill(net, shard, summer);
    });
    if (device.gpu) sum.fill(net, own, summer);
    // The order is fixed, so that the sum is repeatable.
    for (const Sums& shard : std::span(shards).subspan(1)) sum.add(shard);
    sum.stop_requests() = stop.stop_requested() ? 1 : 0;
    hardware.ranks->sum(sum.all());

    pool.run([&](int worker) { optimizer.move_part(sum.gradient(), settings, worker, workers); });
    optimizer.end_step(settings);
    for (std::size_t head = 0; head < losses.size(); ++head)
      losses[head].loss += sum.losses()[head];
  }
  for (HeadLoss& head : losses) head.loss /= static_cast<double>(optimizer.samples - earlier);
  return losses;
}

}  // namespace tengen
