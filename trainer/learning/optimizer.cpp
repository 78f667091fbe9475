#include "trainer/learning/optimizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/growth.h"
#include "model/torch/backend.h"
#include "trainer/learning/adam.h"

namespace tengen {
namespace {

constexpr double kWarmUpSteps = 20;
// A trained net has more to lose. At the full rate, new layers would undo a minute's learning.
constexpr double kTrainedWarmUpSteps = 400;
// How far a batch-norm statistic moves towards the batch's.
constexpr float kStatisticsMomentum = 0.1F;

// Adam and Muon each turn a gradient into the change for a learning rate of 1.
void adam_direction(std::span<float> gradient, float* first, float* second, std::int64_t step) {
  const AdamScales scales(step);
  for (std::size_t at = 0; at < gradient.size(); ++at) {
    first[at] = flushed(kFirstDecay * first[at] + (1 - kFirstDecay) * gradient[at]);
    second[at] =
        flushed(kSecondDecay * second[at] + (1 - kSecondDecay) * gradient[at] * gradient[at]);
    gradient[at] = scales.first * first[at] / (std::sqrt(second[at] * scales.second) + kEpsilon);
  }
}

void muon_direction(std::span<float> gradient, float* momentum, std::int64_t rows) {
  for (std::size_t at = 0; at < gradient.size(); ++at) {
    momentum[at] = flushed(kFirstDecay * momentum[at] + (1 - kFirstDecay) * gradient[at]);
    gradient[at] = kFirstDecay * momentum[at] + (1 - kFirstDecay) * gradient[at];
  }
  orthogonalise(gradient, rows);
  // This gives the entries Adam's usual size, so that one rate suits both methods (Liu et al.,
  // arXiv 2502.16982).
  const float scale =
      0.2F * std::sqrt(static_cast<float>(std::max(rows, std::ssize(gradient) / rows)));
  for (float& entry : gradient) entry *= scale;
}

}  // namespace

void Optimizer::grow(const NetShape& shape, std::uint64_t seed) {
  current = grown(current, shape, seed);
  average = grown(average, shape, seed);
  first_moment.assign(current.plan.layout.trained_size, 0);
  second_moment = first_moment;
  bases.assign(soap_offset(current.plan.layout), 0);
  steps_at_growth = steps;
}

double Optimizer::rate(const LearnerSettings& settings) const {
  const bool began_trained = steps_at_growth > 0 || earlier_samples > 0;
  const double warm_up =
      static_cast<double>(next_number()) / (began_trained ? kTrainedWarmUpSteps : kWarmUpSteps);
  return settings.rate * std::min(warm_up, 1.0) /
         std::sqrt(1 + 3 * static_cast<double>(all_samples()) / settings.rate_half_life);
}

void Optimizer::move_part(std::span<const float> gradient_sum, const LearnerSettings& settings,
                          int part, int parts) {
  const auto step_rate = static_cast<float>(rate(settings));
  const float undecayed = 1 - step_rate * settings.weight_decay;
  const double all_steps =
      static_cast<double>(steps + 1) + static_cast<double>(earlier_samples) / settings.batch;
  const auto average_share = static_cast<float>(1 / (1 + settings.average_span * all_steps));
  const Layout& layout = current.plan.layout;
  std::vector<float> change;
  // The matrices are nearly all of the work, so they are dealt out in turn.
  for (std::size_t index = 0, matrices = 0; index < layout.tensors.size(); ++index) {
    const TensorSpec& spec = layout.tensors[index];
    const std::size_t size =
        spec.size + (spec.update == Update::Soap ? layout.tensors[++index].size : 0);
    matrices += spec.update != Update::Adam ? 1 : 0;
    if (std::cmp_not_equal(matrices % parts, part)) continue;
    change.assign(&gradient_sum[spec.offset], &gradient_sum[spec.offset] + size);
    for (float& entry : change) entry /= static_cast<float>(settings.batch);
    float* const weights = &current.weights[spec.offset];
    if (spec.offset >= layout.trained_size) {
      for (std::size_t at = 0; at < size; ++at) weights[at] -= kStatisticsMomentum * change[at];
    } else {
      find_direction(spec, change);
      const float length = step_rate * spec.rate;
      for (std::size_t at = 0; at < size; ++at)
        weights[at] =
            std::clamp(undecayed * weights[at] - length * change[at], -spec.limit, spec.limit);
    }
    float* const averages = &average.weights[spec.offset];
    for (std::size_t at = 0; at < size; ++at)
      averages[at] += average_share * (weights[at] - averages[at]);
  }
}

void Optimizer::find_direction(const TensorSpec& spec, std::span<float> gradient) {
  float* const first = &first_moment[spec.offset];
  float* const second = &second_moment[spec.offset];
  switch (spec.update) {
    case Update::Adam:
      return adam_direction(gradient, first, second, next_number());
    case Update::Muon:
      return muon_direction(gradient, first, spec.shape[0]);
    case Update::Soap:
      return soap_direction(spec, gradient, {first, second},
                            &bases[soap_offset(current.plan.layout, &spec)], next_number());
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
