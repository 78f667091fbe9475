// A pattern net's losses and their gradients. As separate tensor operations this spends its time on
// trips to memory; here a position stays in the cache from start to end. Highway includes this once
// for each instruction set, after highway.h.
#if defined(TENGEN_MODEL_SITES_GRADIENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_SITES_GRADIENTS_INL_H
#undef TENGEN_MODEL_SITES_GRADIENTS_INL_H
#else
#define TENGEN_MODEL_SITES_GRADIENTS_INL_H
#endif

#include <cmath>

#include "model/sample.h"
#include "model/sites/float_steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// Keeps the policy's gradient clear of denormal numbers. Dropping small gradients would be faster
// but is not safe: they all have one sign, and the optimizer turns that into a steady drift.
inline constexpr float kLeastRelativeLogit = -25;

template <class MixStep, class Reading>
std::unique_ptr<FloatStep> make_step(const sites::Step& step, const Workshop& shop,
                                     const Reading& reading) {
  switch (step.operation) {
    case sites::Operation::Patterns:
      return std::make_unique<PatternsStep>(step, shop);
    case sites::Operation::Mix:
      return std::make_unique<MixStep>(step, shop, reading);
    case sites::Operation::Pool:
      return std::make_unique<PoolStep>(step, shop);
    case sites::Operation::Linear:
      return std::make_unique<LinearStep>(step, shop);
    case sites::Operation::Dot:
      return std::make_unique<DotStep>(step, shop);
    case sites::Operation::Output:
      break;
  }
  return std::make_unique<OutputStep>(step, shop);
}

// These two return their loss, and set the gradient of the step's result.
inline double learn_value(float target, FloatStep& value) {
  // (1 + tanh(x)) / 2 is the logistic function of 2x.
  const double logit = 2 * *value.result[0];
  const double chance = (target + 1) / 2;
  *value.back[0] = static_cast<float>(2 * kValueLossWeight * (1 / (1 + std::exp(-logit)) - chance));
  return std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit))) - chance * logit;
}

inline double learn_policy(const Sample& sample, const Sites& sites, FloatStep& policy) {
  const PointSet rated = sites.set - sample.barred();
  const std::span points(sites.points.data(), sites.count);
  std::array<float, kMaxPoints> targets{};
  float total = 0;
  for (const auto& [move, share] : sample.policy) {
    if (!rated.contains(move)) continue;
    targets[std::ranges::lower_bound(points, move) - points.begin()] = share;
    total += share;
  }
  if (total == 0) return 0;

  std::array<float, kMaxPoints> logits;
  for (Index site = 0; site < sites.count; ++site)
    logits[site] = rated.contains(points[site]) ? *policy.result[site] : kImpossibleLogit;
  const float most = *std::max_element(logits.begin(), logits.begin() + sites.count);
  double loss = 0;
  double sum = 0;
  for (Index site = 0; site < sites.count; ++site) {
    loss -= targets[site] * (logits[site] - most);
    sum += logits[site] = std::exp(std::max(logits[site] - most, kLeastRelativeLogit));
  }
  const auto scale = static_cast<float>(total / sum);
  for (Index site = 0; site < sites.count; ++site)
    *policy.back[site] = logits[site] * scale - targets[site];
  return loss + total * std::log(sum);
}

// Adds to the pupil's gradient. `read(observation, reading)` fills in the kind's Reading, which its
// MixStep is given when it is made.
template <class MixStep, class Reading, class Read>
Losses add_site_gradients(const Pupil& pupil, const sites::Plan& plan,
                          std::span<const Sample> samples, Read read) {
  Reading reading{};
  FloatTable table(pupil, plan.has_gates);
  Workshop shop{pupil, {reading, table, pupil.net.shape.channels}};
  for (const sites::Step& step : plan.steps)
    shop.steps.push_back(make_step<MixStep>(step, shop, reading));
  Losses losses;
  for (const Sample& sample : samples) {
    read(sample.observation, reading);
    table.look_up(sample.observation.phase, reading);
    shop.scene.forbidden = sample.observation.forbidden;
    for (const auto& step : shop.steps) {
      step->forward();
      std::fill_n(step->back[0], step->count() * step->back.length(), 0.0F);
    }
    losses += {learn_policy(sample, reading, *shop.steps[plan.logits]),
               learn_value(sample.value, *shop.steps[plan.value])};
    for (auto step = shop.steps.rbegin(); step != shop.steps.rend(); ++step) (*step)->backward();
  }
  table.backward();
  return losses;
}

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
