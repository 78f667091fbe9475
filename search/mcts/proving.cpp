// The prover's part of Search: which nodes earn it effort, and how its wins enter the graph.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "search/mcts/search.h"

namespace tengen {
namespace {

constexpr std::uint32_t kMinNewVisitsToProve = 32;
constexpr std::int64_t kMinProofNodes = 8;
// The efforts at the root and after its moves fall off beyond these visits, since the search has
// then found most wins by itself.
constexpr float kRootProofVisits = 100'000;
constexpr float kReplyProofVisits = 4000;
// In an analysis, each child of the root also gets this share of the root's proof effort.
constexpr float kAnalysisReplyShare = 0.33F;
// It ignores the position's value, which may be wrong because of the very win that is sought.
constexpr float kPatienceInPlay = 130;

float falling(float effort, std::uint32_t visits, float unit) {
  return effort / std::sqrt(1 + static_cast<float>(visits) / unit);
}

}  // namespace

// The prover's nodes for each new visit to the node.
float Search::proof_effort(const Node& node, int depth, std::uint32_t root_visits) const {
  const float at_root = falling(settings_.root_proof_effort, node.visits, kRootProofVisits);
  if (depth == 0) return at_root;
  float effort = settings_.proof_effort * (1 + node.value);
  if (depth == 1 && settings_.analyses) effort += kAnalysisReplyShare * at_root;
  if (depth == root_position_.stones_left()) {
    // Once one move has most of the visits, more of them will seldom change the choice, but a
    // refutation will.
    const float share =
        static_cast<float>(node.visits) / static_cast<float>(std::max(root_visits, node.visits));
    effort += falling(settings_.reply_proof_effort, node.visits, kReplyProofVisits) * share * share;
  }
  return effort;
}

// The attempt has no nodes until the node has enough new visits.
ProofAttempt Search::claim_proof_attempt(Node& node, int depth, std::uint32_t root_visits) const {
  const std::uint32_t new_visits = node.visits - std::min(node.visits, node.prover_visits);
  const bool is_near_root = depth <= root_position_.stones_left();
  if (new_visits < kMinNewVisitsToProve || new_visits < node.prover_visits / (is_near_root ? 8 : 2))
    return {};
  if (node.awaits_net || node.proof.is_known() || is_focused(depth + 1)) return {};
  // A forced move leaves the proof to the next node, unless it is the reply to the root's move.
  if (node.edge_count < 2 && depth != root_position_.stones_left()) return {};
  const float effort = proof_effort(node, depth, root_visits);
  const auto nodes_for = [&](std::uint32_t visits) {
    return static_cast<std::int64_t>(effort * static_cast<float>(visits));
  };
  if (nodes_for(new_visits) < kMinProofNodes) return {};
  return {nodes_for(new_visits),
          settings_.analyses ? std::numeric_limits<float>::infinity() : kPatienceInPlay,
          nodes_for(std::exchange(node.prover_visits, node.visits))};
}

std::pair<const Position&, ProofAttempt> Search::prover_task(int thread) const {
  return {threads_[thread].positions.end(), threads_[thread].attempt};
}

void Search::supply_win(Proof proof, Point move, int thread) {
  const ThreadState& state = threads_[thread];
  const Request& request = state.requests[state.requested];
  if (!proof.is_win()) return undo_virtual_losses(request.path);
  Node& node = graph_[request.node];
  Lock held = lock(node);
  if (request.node == root_) use_mirror_image(move);
  const auto index =
      std::ranges::find(graph_.edges(node), move, &Edge::move) - graph_.edges(node).begin();
  if (index == node.edge_count) {
    // The root has an edge for each move in focus.
    if (request.node == root_) return undo_virtual_losses(request.path);
    const Edge added{.move = move};
    graph_.add_edges(node, {&added, 1});
  }
  Edge& edge = graph_.edges(node)[index];
  edge.proof = std::max(edge.proof, proof);
  edge.value = 1;
  ++edge.visits;
  node.tried = std::max(node.tried, static_cast<std::uint16_t>(index + 1));
  recompute_statistics(node, graph_.edges(node));
  proof = node.proof;
  held = {};
  back_up(request.path, request.node, 1, proof);
  ++simulations_;
}

}  // namespace tengen
