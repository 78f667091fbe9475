#include "model/lines/site_gradients.h"

#include <algorithm>
#include <cmath>
#include <vector>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/lines/site_gradients.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/lines/float_mix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

// Keeps the policy's gradient clear of denormal numbers. Dropping small gradients would be faster
// but is not safe: they all have one sign, and the optimizer turns that into a steady drift.
constexpr float kLeastRelativeLogit = -25;

std::unique_ptr<FloatStep> make_step(const lines::Step& step, const Workshop& shop) {
  switch (step.operation) {
    case lines::Operation::Patterns:
      return std::make_unique<PatternsStep>(step, shop);
    case lines::Operation::Mix:
      return std::make_unique<MixStep>(step, shop);
    case lines::Operation::Pool:
      return std::make_unique<PoolStep>(step, shop);
    case lines::Operation::Linear:
      return std::make_unique<LinearStep>(step, shop);
    case lines::Operation::Output:
      break;
  }
  return std::make_unique<OutputStep>(step, shop);
}

// These two return their loss, and set the gradient of the step's result.
double learn_value(float target, FloatStep& value) {
  // (1 + tanh(x)) / 2 is the logistic function of 2x.
  const double logit = 2 * *value.result[0];
  const double chance = (target + 1) / 2;
  *value.back[0] = static_cast<float>(2 * kValueLossWeight * (1 / (1 + std::exp(-logit)) - chance));
  return std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit))) - chance * logit;
}

double learn_policy(const Sample& sample, const Sites& sites, FloatStep& policy) {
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

  std::array<float, kMaxPoints> logits{};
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

class VectorSiteGradients final : public SiteGradients {
 public:
  VectorSiteGradients(const Net& net, const PatternTable& table, std::span<float> gradient)
      : plan_(lines::plan_of(net.shape)), shop_{net, gradient, {table, net.shape.channels}} {
    for (const lines::Step& step : plan_.steps) shop_.steps.push_back(make_step(step, shop_));
  }

  Losses add(const Sample& sample, const Sites& sites) override {
    shop_.scene.sites = &sites;
    shop_.scene.forbidden = sample.observation.forbidden;
    find_neighbours(shop_.scene, shop_.net.rules.area());
    for (const auto& step : shop_.steps) {
      step->forward();
      std::fill_n(step->back[0], step->count() * step->back.length(), 0.0F);
    }
    const Losses losses = {learn_policy(sample, sites, *shop_.steps[plan_.logits]),
                           learn_value(sample.value, *shop_.steps[plan_.value])};
    for (auto step = shop_.steps.rbegin(); step != shop_.steps.rend(); ++step) (*step)->backward();
    return losses;
  }

 private:
  lines::Plan plan_;
  Workshop shop_;
};

std::unique_ptr<SiteGradients> new_site_gradients(const Net& net, const PatternTable& table,
                                                  std::span<float> gradient) {
  return std::make_unique<VectorSiteGradients>(net, table, gradient);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(new_site_gradients);

std::unique_ptr<SiteGradients> make_site_gradients(const Net& net, const PatternTable& table,
                                                   std::span<float> gradient) {
  return HWY_DYNAMIC_DISPATCH(new_site_gradients)(net, table, gradient);
}

}  // namespace tengen
#endif
