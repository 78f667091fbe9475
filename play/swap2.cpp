#include "play/swap2.h"

#include <cmath>
#include <random>

#include "game/random_opening.h"

namespace tengen {

std::vector<Point> propose_swap2(Engine& engine, const Rules& rules, const Limits& limits,
                                 const std::stop_token& stop) {
  constexpr int kCandidates = 16;
  const Budget whole({limits.milliseconds.value_or(Engine::kUsualMilliseconds)}, stop);
  const Limits each{whole.share(1.0 / (kCandidates + 2)).limits().milliseconds, limits.nodes};
  Random random(std::random_device{}());
  std::vector<Point> best;
  float least_lead = 2;
  for (int candidate = 0; candidate < kCandidates && (best.empty() || !whole.out_of_time());
       ++candidate) {
    const Position opening = random_opening(rules, 3, random);
    const float lead = std::abs(engine.decide(opening, each, stop).value.value_or(0));
    if (lead >= least_lead) continue;
    least_lead = lead;
    best.assign(opening.moves().begin(), opening.moves().end());
  }
  return best;
}

Point answer_swap2(Engine& engine, const Position& position, const Limits& limits,
                   const std::stop_token& stop) {
  const Decision decision = engine.decide(position, limits, stop);
  return decision.value.value_or(0) >= 0 ? decision.turn.front() : Point();
}

}  // namespace tengen
