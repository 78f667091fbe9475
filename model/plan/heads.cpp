#include "model/plan/heads.h"

#include <algorithm>
#include <cmath>

namespace tengen {
namespace {

// Keeps the softmax's gradient clear of denormal numbers. Dropping small gradients would be faster
// but is not safe: they all have one sign, and the optimizer turns that into a steady drift.
constexpr float kLeastRelativeLogit = -25;
// The mean of the shares in `policy_weight` over self-play positions, so that weights average 1.
constexpr float kMeanShare = 0.2F;

void policy_target(const Sample& sample, std::span<const Point> sites, std::span<float> targets) {
  const Observation& seen = sample.observation;
  const PointSet illegal =
      seen.own | seen.opponent | (seen.is_forbidden_to_mover ? seen.forbidden : PointSet());
  const PointSet legal = seen.legal.empty() ? PointSet::of(sites) - illegal : seen.legal;
  std::array<float, Point::kSlots> shares{};
  for (const auto& [move, share] : sample.policy) shares[move.slot()] = share;
  std::ranges::transform(sites, targets.begin(), [&](Point site) {
    return legal.contains(site) ? shares[site.slot()] : kNoTarget;
  });
}

void value_target(const Sample& sample, std::span<const Point> /*sites*/,
                  std::span<float> targets) {
  targets[0] = sample.value;
}

void ownership_target(const Sample& sample, std::span<const Point> sites,
                      std::span<float> targets) {
  if (sample.final_own.empty() && sample.final_opponent.empty()) return;
  std::ranges::transform(sites, targets.begin(), [&](Point site) {
    return static_cast<float>(sample.final_own.contains(site)) -
           static_cast<float>(sample.final_opponent.contains(site));
  });
}

// The mean of the squared errors, which needs no exponential for each site.
double mean_square_loss(std::span<const float> outputs, std::span<const float> targets,
                        std::span<float> gradient) {
  if (targets[0] == kNoTarget) return 0;
  const float share = 1 / static_cast<float>(outputs.size());
  float loss = 0;
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    const float error = outputs[at] - targets[at];
    gradient[at] = 2 * share * error;
    loss += share * error * error;
  }
  return loss;
}

}  // namespace

double Head::learn(const Sample& sample, float sample_weight, std::span<const Point> sites,
                   std::span<const float> outputs, std::span<float> gradient) const {
  std::array<std::array<float, Point::kSlots>, 2> room;
  const std::span targets(room[0].data(), outputs.size());
  const std::span own(room[1].data(), outputs.size());
  std::ranges::fill(targets, kNoTarget);
  target(sample, sites, targets);
  std::ranges::fill(own, 0.0F);
  const double result = loss(outputs, targets, own);
  for (std::size_t at = 0; at < own.size(); ++at) gradient[at] += sample_weight * weight * own[at];
  return result;
}

double softmax_loss(std::span<const float> outputs, std::span<const float> targets,
                    std::span<float> gradient) {
  float total = 0;
  float most = -std::numeric_limits<float>::infinity();
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    if (targets[at] == kNoTarget) continue;
    total += targets[at];
    most = std::max(most, outputs[at]);
  }
  if (total == 0) return 0;
  double loss = 0;
  double sum = 0;
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    if (targets[at] == kNoTarget) continue;
    loss -= targets[at] * (outputs[at] - most);
    sum += gradient[at] = std::exp(std::max(outputs[at] - most, kLeastRelativeLogit));
  }
  const auto scale = static_cast<float>(total / sum);
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    if (targets[at] != kNoTarget) gradient[at] = gradient[at] * scale - targets[at];
  }
  return loss + total * std::log(sum);
}

double tanh_loss(std::span<const float> outputs, std::span<const float> targets,
                 std::span<float> gradient) {
  double loss = 0;
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    if (targets[at] == kNoTarget) continue;
    // (1 + tanh(x)) / 2 is the logistic function of 2x.
    const double logit = 2 * outputs[at];
    const double chance = (targets[at] + 1) / 2;
    gradient[at] = static_cast<float>(2 * (1 / (1 + std::exp(-logit)) - chance));
    loss += std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit))) - chance * logit;
  }
  return loss;
}

Head policy_head(int logits) { return {"policy", logits, policy_target, softmax_loss, 1}; }

float policy_weight(const Sample& sample, float value) {
  // The short-term value's usual distance from the net's, which is least in decided positions.
  const float deviation = 0.04F + 0.22F * (1 - value * value);
  const float surprise = (sample.short_term_value - value) / deviation;
  const float share = 1 / (1 + std::exp(3 * (1 - surprise)));
  return std::lerp(1.0F, share / kMeanShare, sample.optimism);
}

Head value_head(int step) { return {"value", step, value_target, tanh_loss, 2}; }

Head ownership_head(int step) {
  return {"ownership", step, ownership_target, mean_square_loss, 1.5F};
}

}  // namespace tengen
