#include "search/mcts/net_player.h"

#include <algorithm>
#include <utility>

#include "search/tactics/settle.h"
#include "search/tactics/threat_solver.h"
#include "support/parallel.h"

namespace tengen {
namespace {

constexpr int kLargestBatch = 8;
static_assert(kLargestBatch <= kMostLeavesOut);
// Leaves chosen together know nothing of each other's results, so a batch stays small beside the
// simulations that are already in.
constexpr int kSimulationsPerLeaf = 16;
// Visit counts are 32 bits wide.
constexpr std::int64_t kMostSimulations = std::int64_t{1} << 30;
constexpr std::size_t kMostCandidates = 32;
constexpr double kMillisecondsPerReport = 100;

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

// The graph ends where tactics settle a position, so the rest of a proven line comes from them.
Decision with_whole_proofs(Decision decision, const Position& root, int win_nodes) {
  FourSolver fours;
  for (Candidate& candidate : decision.candidates) {
    if (!candidate.proof.is_known() || candidate.proof.is_draw()) continue;
    Position position = root;
    for (const Point move : candidate.line) position.play(move);
    while (!position.is_over() && std::ssize(candidate.line) < candidate.proof.stones()) {
      const Point move = settle(position, fours, win_nodes).only_move;
      if (!move) break;
      candidate.line.push_back(move);
      position.play(move);
    }
  }
  return decision;
}

}  // namespace

NetPlayer::NetPlayer(const Rules& rules, const EvaluatorFactory& evaluators,
                     const SearchSettings& settings)
    : search_(rules, settings), benches_(settings.threads) {
  for (Bench& bench : benches_) {
    bench.evaluator = evaluators(rules);
    bench.leaves.resize(bench.evaluator->gains_from_batches() ? kLargestBatch : 1);
    bench.evaluations.resize(bench.leaves.size());
  }
}

Decision NetPlayer::decide(const Position& position, const Limits& limits,
                           const std::stop_token& stop) {
  const SearchSettings& settings = search_.settings();
  const Budget whole_turn(limits, stop);
  // With two stones a turn the leaves know no forcing sequences, so the root looks for one.
  if (settings.tactics && position.rules().stones_per_turn == 2) {
    if (const std::optional<Decision> win = decide_by_threats(position, whole_turn)) return *win;
  }
  Position current = position;
  Decision decision;
  while (current.is_turn_of(position.to_move())) {
    const Budget budget =
        whole_turn.share(current.stones_left() == 2 ? settings.first_stone_share : 1);
    const std::int64_t allowed = budget.limits().nodes.value_or(kMostSimulations) - decision.nodes;
    search_.start(current, std::clamp<std::int64_t>(allowed, 1, kMostSimulations));
    const bool reports = on_progress && decision.turn.empty();
    do {
      think(reports ? budget.next(kMillisecondsPerReport) : budget);
      if (reports) on_progress(with_whole_proofs(opinion(), position, settings.leaf_win_nodes));
    } while (goes_on(0, budget));
    const Decision stone = opinion();
    if (decision.turn.empty()) {
      decision = with_whole_proofs(stone, position, settings.leaf_win_nodes);
    } else {
      decision.nodes += stone.nodes;
      decision.turn.push_back(stone.turn.front());
    }
    current.play(stone.turn.front());
  }
  return decision;
}

void NetPlayer::think(const Budget& budget) {
  const int threads = static_cast<int>(benches_.size());
  // Until the graph has branched, more threads would only get in each other's way.
  do {
    run_batch(0, budget);
  } while (search_.simulations() < std::int64_t{kSimulationsPerLeaf} * threads &&
           goes_on(0, budget));
  if (!goes_on(0, budget)) return;
  run_workers(threads, {}, [&](int thread, const std::stop_token& failed) {
    while (goes_on(thread, budget) && !failed.stop_requested()) run_batch(thread, budget);
  });
}

bool NetPlayer::goes_on(int thread, const Budget& budget) {
  return !search_.finished(thread) && !budget.out_of_time();
}

void NetPlayer::run_batch(int thread, const Budget& budget) {
  Bench& bench = benches_[thread];
  const auto has_room = [&](std::size_t count) {
    return count < bench.leaves.size() &&
           std::cmp_less_equal(count, search_.simulations() / kSimulationsPerLeaf);
  };
  std::size_t count = 0;
  do {
    const Search::Step step = search_.simulate(bench.leaves[count], thread);
    if (step == Search::Step::Blocked) break;
    if (step == Search::Step::NeedsNet) ++count;
  } while (has_room(count) && goes_on(thread, budget));
  if (count == 0) return;
  bench.evaluator->evaluate({bench.leaves.data(), count}, {bench.evaluations.data(), count});
  for (std::size_t index = 0; index < count; ++index)
    search_.supply(bench.evaluations[index], thread);
}

Decision NetPlayer::opinion() {
  const Edge& best = search_.best_edge();
  const Node& root = search_.root();
  const auto value_of = [&](const Edge& edge) { return edge.visits > 0 ? edge.value : root.value; };
  Decision decision{{best.move}, value_of(best), root.proof, search_.simulations()};
  std::vector<Edge> edges(search_.root_edges().begin(), search_.root_edges().end());
  for (const Edge& edge : edges) decision.policy.emplace_back(edge.move, edge.prior);
  std::ranges::stable_sort(edges, std::greater(), [&](const Edge& edge) {
    return std::pair(edge.move == best.move, edge.visits);
  });
  for (const Edge& edge : std::span(edges).first(std::min(edges.size(), kMostCandidates))) {
    decision.candidates.push_back({edge.move, edge.visits, edge.prior, value_of(edge), edge.proof,
                                   best_line(search_.graph(), &edge)});
  }
  return decision;
}

}  // namespace tengen
