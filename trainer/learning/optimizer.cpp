#include "trainer/learning/optimizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/growth.h"
#include "model/torch/linear_algebra.h"
#include "trainer/learning/adam.h"
#include "trainer/learning/schedule.h"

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

// Roughly how long a tensor's step takes, in multiply-adds of a matrix product.
std::size_t cost_of(const TensorSpec& spec) {
  constexpr std::size_t kPerWeight = 100;
  if (spec.update == Update::Adam) return kPerWeight * spec.size;
  const std::size_t rows = spec.shape[0];
  const std::size_t columns = spec.size / rows;
  const std::size_t shorter = std::min(rows, columns);
  if (spec.update == Update::Muon) return 5 * shorter * (2 * spec.size + shorter * shorter);
  // The cubes are the eigendecompositions, averaged over the steps.
  return spec.size * (2 * kPerWeight + 4 * (rows + columns)) + rows * rows * rows +
         columns * columns * columns;
}

// Deals out the tensors, the costliest first, each to the part that has the least work so far. A
// bias that SOAP moves goes with its weights, and is not listed.
std::vector<const TensorSpec*> share_of(const Layout& layout, int part, int parts) {
  std::vector<const TensorSpec*> tensors;
  for (std::size_t index = 0; index < layout.tensors.size(); ++index) {
    tensors.push_back(&layout.tensors[index]);
    if (tensors.back()->update == Update::Soap) ++index;
  }
  std::ranges::sort(tensors, std::greater(),
                    [](const TensorSpec* spec) { return std::pair(cost_of(*spec), spec); });
  std::vector<std::size_t> loads(parts);
  std::vector<const TensorSpec*> share;
  for (const TensorSpec* spec : tensors) {
    const auto idlest = std::ranges::min_element(loads);
    *idlest += cost_of(*spec);
    if (idlest - loads.begin() == part) share.push_back(spec);
  }
  return share;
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
  return learning_rate(settings, all_samples(), warm_up);
}

void Optimizer::move_part(std::span<const float> gradient_sum, const LearnerSettings& settings,
                          int part, int parts) {
  const auto step_rate = static_cast<float>(rate(settings));
  const float undecayed = 1 - step_rate * settings.weight_decay;
  const double all_steps =
      static_cast<double>(steps + 1) + static_cast<double>(earlier_samples) / settings.batch;
  const float to_average = average_share(settings, all_steps);
  const Layout& layout = current.plan.layout;
  std::vector<float> change;
  for (const TensorSpec* tensor : share_of(layout, part, parts)) {
    const TensorSpec& spec = *tensor;
    const std::size_t size = spec.size + (spec.update == Update::Soap ? spec.shape[0] : 0);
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
      averages[at] += to_average * (weights[at] - averages[at]);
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
