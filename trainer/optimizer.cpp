#include "trainer/optimizer.h"

#include <algorithm>
#include <cmath>

namespace tengen {
namespace {

constexpr float kFirstDecay = 0.9F;
constexpr float kSecondDecay = 0.99F;
// Well above rounding errors, so that a weight with no true gradient stays put.
constexpr float kEpsilon = 1e-6F;
constexpr double kWarmUpSteps = 20;
constexpr float kStatisticsMomentum = 0.1F;

// A moment that only decays would end up denormal, and arithmetic on those is very slow.
float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

}  // namespace

double learning_rate(const LearnerSettings& settings, std::int64_t steps, std::int64_t samples) {
  return settings.rate * std::min(static_cast<double>(steps) / kWarmUpSteps, 1.0) /
         std::sqrt(1 + 3 * static_cast<double>(samples) / settings.rate_half_life);
}

Optimizer::Optimizer(const Net& start)
    : current(start),
      average(start),
      first_moment(start.layout.trained_size),
      second_moment(start.layout.trained_size) {}

void Optimizer::step(std::span<const float> gradient_sum, const LearnerSettings& settings) {
  const auto count = static_cast<double>(++steps);
  const double rate = learning_rate(settings, steps, samples);
  samples += settings.batch;
  const float per_sample = 1 / static_cast<float>(settings.batch);
  const auto kept = static_cast<float>(1 - rate * settings.weight_decay);
  const auto stride = static_cast<float>(rate / (1 - std::pow(kFirstDecay, count)));
  const auto second_scale = static_cast<float>(1 / (1 - std::pow(kSecondDecay, count)));

  std::vector<float>& weights = current.weights;
  for (std::size_t at = 0; at < first_moment.size(); ++at) {
    const float gradient = gradient_sum[at] * per_sample;
    first_moment[at] = flushed(kFirstDecay * first_moment[at] + (1 - kFirstDecay) * gradient);
    second_moment[at] =
        flushed(kSecondDecay * second_moment[at] + (1 - kSecondDecay) * gradient * gradient);
    weights[at] = kept * weights[at] - stride * first_moment[at] /
                                           (std::sqrt(second_moment[at] * second_scale) + kEpsilon);
  }
  for (std::size_t at = first_moment.size(); at < weights.size(); ++at) {
    weights[at] -= kStatisticsMomentum * gradient_sum[at] * per_sample;
  }
  const auto share = static_cast<float>(1 / (1 + settings.average_span * count));
  for (std::size_t at = 0; at < weights.size(); ++at) {
    average.weights[at] += share * (weights[at] - average.weights[at]);
  }
}

bool Optimizer::is_finite() const {
  const auto finite = [](float value) { return std::isfinite(value); };
  return std::ranges::all_of(average.weights, finite) && std::ranges::all_of(second_moment, finite);
}

}  // namespace tengen
