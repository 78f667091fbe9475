#include "search/mcts/net_player.h"

#include <algorithm>

#include "search/tactics/threat_solver.h"

namespace tengen {
namespace {

constexpr int kLargestBatch = 8;
// Leaves chosen together know nothing of each other's results, so a batch stays small beside the
// simulations that are already in.
constexpr int kSimulationsPerLeaf = 16;
// Visit counts are 32 bits wide.
constexpr std::int64_t kMostSimulations = std::int64_t{1} << 30;
// Of a two-stone turn. The second stone's search starts from the first one's graph.
constexpr double kFirstStoneShare = 0.75;
constexpr std::size_t kMostCandidates = 32;

std::vector<Point> best_line(const Graph& graph, const Edge* edge) {
  std::vector<Point> line;
  while (true) {
    line.push_back(edge->move);
    if (edge->child == kNoNode || graph[edge->child].edge_count == 0) return line;
    const Node& node = graph[edge->child];
    edge = &*std::ranges::max_element(graph.edges(node), {}, [&](const Edge& next) {
      return std::tuple(node.proof.is_known() ? next.proof : Proof(), !next.proof.is_loss(),
                        next.visits);
    });
    if (edge->visits == 0 && !edge->proof.is_known()) return line;
  }
}

}  // namespace

NetPlayer::NetPlayer(const Rules& rules, std::unique_ptr<Evaluator> evaluator,
                     const SearchSettings& settings)
    : evaluator_(std::move(evaluator)),
      tactics_(settings.tactics),
      search_(rules, settings),
      leaves_(evaluator_->gains_from_batches() ? kLargestBatch : 1),
      evaluations_(leaves_.size()) {}

Decision NetPlayer::decide(const Position& position, const Limits& limits,
                           const std::stop_token& stop) {
  const Budget whole_turn(limits, stop);
  // With two stones a turn the leaves know no forcing sequences, so the root looks for one.
  if (tactics_ && position.rules().stones_per_turn == 2) {
    if (const std::optional<Decision> win = decide_by_threats(position, whole_turn)) return *win;
  }
  Position current = position;
  Decision decision;
  while (!current.is_over() && current.to_move() == position.to_move()) {
    const Budget budget = whole_turn.share(current.stones_left() == 2 ? kFirstStoneShare : 1);
    const std::int64_t allowed = budget.limits().nodes.value_or(kMostSimulations) - decision.nodes;
    think(current, budget, std::clamp<std::int64_t>(allowed, 1, kMostSimulations));
    const Edge& best = search_.best_edge();
    if (decision.turn.empty()) {
      decision.value = best.visits > 0 ? best.value : search_.root().value;
      decision.proof = search_.root().proof;
      decision.candidates = candidates(best.move);
    }
    decision.nodes += search_.simulations();
    decision.turn.push_back(best.move);
    current.play(best.move);
  }
  return decision;
}

void NetPlayer::think(const Position& position, const Budget& budget, std::int64_t simulations) {
  search_.start(position, simulations);
  const auto goes_on = [&] {
    return !search_.finished() && (search_.simulations() == 0 || !budget.out_of_time());
  };
  while (goes_on()) {
    const std::size_t wanted =
        std::min<std::size_t>(leaves_.size(), 1 + search_.simulations() / kSimulationsPerLeaf);
    std::size_t count = 0;
    do {
      const Search::Step step = search_.simulate(leaves_[count]);
      if (step == Search::Step::Blocked) break;
      if (step == Search::Step::NeedsNet) ++count;
    } while (count < wanted && goes_on());
    if (count == 0) continue;
    evaluator_->evaluate({leaves_.data(), count}, {evaluations_.data(), count});
    for (std::size_t index = 0; index < count; ++index) search_.supply(evaluations_[index]);
  }
}

std::vector<Candidate> NetPlayer::candidates(Point best) const {
  std::vector<Edge> edges(search_.root_edges().begin(), search_.root_edges().end());
  std::ranges::stable_sort(edges, std::greater(), [&](const Edge& edge) {
    return std::pair(edge.move == best, edge.visits);
  });
  edges.resize(std::min(edges.size(), kMostCandidates));
  std::vector<Candidate> listed;
  listed.reserve(edges.size());
  for (const Edge& edge : edges) {
    listed.push_back({edge.move, edge.visits, edge.prior,
                      edge.visits > 0 ? edge.value : search_.root().value, edge.proof,
                      best_line(search_.graph(), &edge)});
  }
  return listed;
}

}  // namespace tengen
