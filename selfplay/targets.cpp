#include "selfplay/targets.h"

#include <algorithm>
#include <cmath>

namespace tengen {

std::vector<float> policy_target(const Node& root, std::span<const Edge> edges, RootPolicy policy) {
  if (root.proof.is_loss()) return {};
  if (!root.proof.is_known() && policy == RootPolicy::Gumbel) return improved_policy(root, edges);
  std::vector<float> target;
  float total = 0;
  const float least = least_playable_value(edges);
  for (const Edge& edge : edges) {
    // The prior decides only if no playable move has been visited.
    const float weight = static_cast<float>(edge.visits) + 1e-6F * edge.prior;
    if (root.proof.is_known()) {
      target.push_back(edge.proof == root.proof ? 1 : 0);
    } else {
      target.push_back(edge.proof.is_loss() || edge.value < least ? 0 : weight);
    }
    total += target.back();
  }
  for (float& probability : target) probability /= total;
  return target;
}

float searched_value(const Node& root, std::span<const Edge> edges, std::span<const float> policy) {
  if (root.proof.is_known()) return root.proof.value();
  float value = 0;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    value += policy[index] * (edges[index].visits > 0 ? edges[index].value : root.value);
  }
  return std::clamp(value, -1.0F, 1.0F);
}

std::vector<float> value_targets(const Rules& rules, const GameRecord& game, float result_weight) {
  Position end(rules);
  // Only in a game with mechanics does the side to move depend on the moves.
  for (const Point move : rules.has_mechanics() ? game.moves : std::span<const Point>())
    end.play(move);
  std::vector<float> targets(game.searches.size());
  // The return is kept as Black's value, so it changes sign only where the side to move does.
  auto for_black = static_cast<float>(value_for(Color::Black, game.result));
  for (int search = static_cast<int>(targets.size()) - 1; search >= 0; --search) {
    const float sign = end.mover_of(game.opening_length() + search) == Color::Black ? 1 : -1;
    const bool is_cut_off = game.result == Result::Unfinished && search + 1 == std::ssize(targets);
    for_black =
        std::lerp(sign * game.searches[search].value, for_black, is_cut_off ? 0 : result_weight);
    targets[search] = sign * for_black;
  }
  return targets;
}

}  // namespace tengen
