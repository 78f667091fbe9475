#include "search/mcts/time_management.h"

#include <algorithm>
#include <cmath>

namespace tengen {
namespace {

constexpr double kClearMoveFactor = 1.3;
constexpr double kFactorPerRivalry = 5.5;
// A rival counts e times as much for each tenth of value, up to one tenth above the best.
constexpr float kRivalValueUnit = 0.1F;
constexpr double kSavingWhenDecided = 0.6;
// An even share is a fixed part of what is left, which starves the many games that are decided
// late. So early turns take less.
constexpr double kOpeningFactor = 0.27;
constexpr double kTurnsToFullFactor = 56;
// Values move too, so a simulation may do more than its one visit for a rival.
constexpr double kVisitsPerSimulation = 1.5;

}  // namespace

double time_factor(std::span<const Edge> edges, const Edge& best, int turns) {
  double all = 0;
  for (const Edge& edge : edges) {
    if (edge.proof.is_loss()) continue;
    all +=
        edge.visits * double{std::exp(std::min((edge.value - best.value) / kRivalValueUnit, 1.0F))};
  }
  const double rivalry = 1 - best.visits / std::max(all, 1.0);
  return (kClearMoveFactor + kFactorPerRivalry * rivalry) *
         (1 - kSavingWhenDecided * best.value * best.value) *
         std::lerp(kOpeningFactor, 1.0, std::min(turns / kTurnsToFullFactor, 1.0));
}

bool can_be_overtaken(std::span<const Edge> edges, const Edge& best, double simulations,
                      float value_weight) {
  return std::ranges::any_of(edges, [&](const Edge& edge) {
    const double weight = std::exp(value_weight * std::max(edge.value - best.value, 0.0F));
    return &edge != &best && !edge.proof.is_loss() &&
           (edge.visits + kVisitsPerSimulation * simulations) * weight >= best.visits;
  });
}

}  // namespace tengen
