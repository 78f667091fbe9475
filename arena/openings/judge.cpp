#include "arena/openings/judge.h"

#include <algorithm>
#include <cmath>

#include "game/random_opening.h"
#include "support/text.h"

namespace tengen {
namespace {

// A classic search of fewer nodes says nothing about a position.
constexpr std::int64_t kMinClassicNodes = 30;

PlayerSpec with_limit(const PlayerSpec& player, int simulations) {
  if (player.limits.any()) return player;
  const auto nodes = std::llround(simulations * nodes_per_simulation(player.kind));
  return with_options(player, {{"nodes", std::to_string(nodes)}});
}

}  // namespace

double nodes_per_simulation(PlayerSpec::Kind kind) {
  using Kind = PlayerSpec::Kind;
  return kind == Kind::Net ? 1 : kind == Kind::Uct ? 7 : 30;
}

PlayerSpec best_judge(const Rules& rules) {
  if (has_shipped_net(rules)) return parse_player("net");
  return parse_player(rules.has_rows() ? "alphabeta" : "uct");
}

Position candidate_opening(const Rules& rules, Random& random) {
  // More stones leave less of the game to the players, and the weaker one wins more often.
  const int most_stones = opening_scale(rules) * std::clamp(rules.area() / 6, 2, 5);
  return random_opening(rules, random.between(std::max(most_stones - 2, 1), most_stones), random);
}

OpeningJudge::OpeningJudge(const PlayerSpec& player, const Rules& rules,
                           const PlayerContext& context, int simulations)
    : entrant_(make_entrant(with_limit(player, simulations), rules, context)) {
  const Limits& deepest = entrant_.limits;
  // For a book, these are 1, 200 and 2,000 simulations.
  for (Stage stage : {Stage{1.0 / 16'000, 0.45F}, Stage{1.0 / 80, 0.25F}, Stage{1.0 / 8, 0.15F}}) {
    if (!deepest.nodes && !deepest.milliseconds) break;
    stage.limits = Budget(deepest, {}).share(stage.share).limits();
    if (std::optional<std::int64_t>& nodes = stage.limits.nodes) {
      const bool is_net = player.kind == PlayerSpec::Kind::Net;
      if (is_net && stages_.empty()) nodes = std::max<std::int64_t>(*nodes, 1);
      if (*nodes < (!is_net ? kMinClassicNodes : stages_.empty() ? 1 : 2)) continue;
    }
    stages_.push_back(stage);
  }
  stages_.push_back({1, 0.12F, deepest});
}

OpeningJudge::Verdict OpeningJudge::evaluate(const Position& opening, Player& player,
                                             const std::stop_token& stop) const {
  player.new_game(0);
  Verdict verdict{static_cast<int>(stages_.size())};
  for (const Stage& stage : stages_) {
    const Decision decision = player.decide(opening, stage.limits, stop);
    if (!decision.value) {
      throw InputError("player {} gives positions no value; use a net, alphabeta or uct",
                       quote(entrant_.name));
    }
    // A forced move is played without a search, so its value is only a guess.
    const bool is_forced = decision.stopped_by == Ending::Proof && !decision.proof.is_known();
    verdict.imbalance = is_forced ? 1 : std::abs(*decision.value);
    if (verdict.imbalance > stage.max_imbalance) break;
    --verdict.searches_not_passed;
  }
  return verdict;
}

double OpeningJudge::cost_of(const Verdict& verdict) const {
  const std::size_t made = stages_.size() - std::max(verdict.searches_not_passed - 1, 0);
  double cost = 0;
  for (const Stage& stage : std::span(stages_).first(made)) cost += stage.share;
  return cost;
}

}  // namespace tengen
