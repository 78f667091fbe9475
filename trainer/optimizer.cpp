#include "trainer/optimizer.h"

#include <algorithm>
#include <cmath>

#include "model/growth.h"
#include "model/torch/backend.h"

namespace tengen {
namespace {

constexpr float kFirstDecay = 0.9F;
constexpr float kSecondDecay = 0.99F;
// Well above rounding errors, so that a weight with no true gradient stays put.
constexpr float kEpsilon = 1e-6F;
// An orthogonal change is scaled to entries of this size, so that one rate suits both methods
// (Liu et al., arXiv 2502.16982).
constexpr float kTypicalAdamChange = 0.2F;
constexpr double kWarmUpSteps = 20;
constexpr float kStatisticsMomentum = 0.1F;

// A moment that only decays would end up denormal, and arithmetic on those is very slow.
float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

// These two turn a gradient into the change for a learning rate of 1.
void adam_direction(std::span<float> gradient, float* first, float* second, double step) {
  const auto first_scale = static_cast<float>(1 / (1 - std::pow(kFirstDecay, step)));
  const auto second_scale = static_cast<float>(1 / (1 - std::pow(kSecondDecay, step)));
  for (std::size_t at = 0; at < gradient.size(); ++at) {
    first[at] = flushed(kFirstDecay * first[at] + (1 - kFirstDecay) * gradient[at]);
    second[at] =
        flushed(kSecondDecay * second[at] + (1 - kSecondDecay) * gradient[at] * gradient[at]);
    gradient[at] = first_scale * first[at] / (std::sqrt(second[at] * second_scale) + kEpsilon);
  }
}

void muon_direction(std::span<float> gradient, float* momentum, std::int64_t rows,
                    const Device& device) {
  for (std::size_t at = 0; at < gradient.size(); ++at) {
    momentum[at] = flushed(kFirstDecay * momentum[at] + (1 - kFirstDecay) * gradient[at]);
    gradient[at] = kFirstDecay * momentum[at] + (1 - kFirstDecay) * gradient[at];
  }
  orthogonalise(gradient, rows, device);
  const auto longer_side = static_cast<float>(std::max(rows, std::ssize(gradient) / rows));
  const float scale = kTypicalAdamChange * std::sqrt(longer_side);
  for (float& entry : gradient) entry *= scale;
}

}  // namespace

double learning_rate(const LearnerSettings& settings, std::int64_t steps, std::int64_t samples) {
  return settings.rate * std::min(static_cast<double>(steps) / kWarmUpSteps, 1.0) /
         std::sqrt(1 + 3 * static_cast<double>(samples) / settings.rate_half_life);
}

void Optimizer::grow(const NetShape& shape, std::uint64_t seed) {
  const Layout old = current.layout;
  current = grown(current, shape, seed);
  average = grown(average, shape, seed);
  for (std::vector<float>* const moment : {&first_moment, &second_moment}) {
    std::vector<float> larger(current.layout.trained_size);
    transplant(old, *moment, current.layout, larger);
    *moment = std::move(larger);
  }
}

void Optimizer::move_part(std::span<const float> gradient_sum, const LearnerSettings& settings,
                          int part, int parts, const Device& device) {
  const auto count = static_cast<double>(steps + 1);
  const auto rate = static_cast<float>(learning_rate(settings, steps + 1, all_samples()));
  const double all_steps = count + static_cast<double>(earlier_samples) / settings.batch;
  const auto share = static_cast<float>(1 / (1 + settings.average_span * all_steps));
  const float kept = 1 - rate * settings.weight_decay;
  std::vector<float> change;
  // The matrices are nearly all of the work, so they are dealt out in turn.
  for (int matrices = 0; const TensorSpec& spec : current.layout.tensors) {
    matrices += spec.is_hidden_matrix ? 1 : 0;
    if (matrices % parts != part) continue;
    change.assign(&gradient_sum[spec.offset], &gradient_sum[spec.offset] + spec.size);
    for (float& entry : change) entry /= static_cast<float>(settings.batch);
    float* const weights = &current.weights[spec.offset];
    if (spec.offset >= current.layout.trained_size) {
      for (std::size_t at = 0; at < spec.size; ++at)
        weights[at] -= kStatisticsMomentum * change[at];
    } else {
      if (spec.is_hidden_matrix) {
        muon_direction(change, &first_moment[spec.offset], spec.shape[0], device);
      } else {
        adam_direction(change, &first_moment[spec.offset], &second_moment[spec.offset], count);
      }
      for (std::size_t at = 0; at < spec.size; ++at)
        weights[at] = std::clamp(kept * weights[at] - rate * change[at], -spec.limit, spec.limit);
    }
    float* const averages = &average.weights[spec.offset];
    for (std::size_t at = 0; at < spec.size; ++at)
      averages[at] += share * (weights[at] - averages[at]);
  }
}

void Optimizer::end_step(const LearnerSettings& settings) {
  ++steps;
  samples += settings.batch;
}

bool Optimizer::has_diverged() const {
  const auto is_sane = [](float weight) { return std::abs(weight) <= kLargestWeight; };
  const auto is_finite = [](float moment) { return std::isfinite(moment); };
  return !std::ranges::all_of(average.weights, is_sane) ||
         !std::ranges::all_of(second_moment, is_finite);
}

}  // namespace tengen
