#include "search/mcts/search.h"

#include <algorithm>
#include <utility>

#include "game/mechanics.h"
#include "search/mcts/expansion.h"
#include "search/mirror_images.h"
#include "search/tactics/threat_points.h"

namespace tengen {
namespace {

constexpr std::int64_t kSimulationsPerHalving = std::int64_t{1} << 30;

}  // namespace

Search::Search(const Rules& rules, const SearchSettings& settings, bool has_prover)
    : settings_(settings),
      has_prover_(has_prover && settings.tactics),
      graph_(settings.max_bytes, settings.threads),
      threads_(settings.threads, {PositionStack(Position(rules))}),
      halving_due_(kSimulationsPerHalving),
      root_position_(rules) {}

void Search::reset(std::uint64_t seed) {
  graph_.clear();
  random_ = Random(seed);
  root_ = kNoNode;
  for (ThreadState& state : threads_) state.requested = state.supplied = 0;
}

void Search::start(const Position& position, std::int64_t simulations, const Focus& focus) {
  // Leaves that were never supplied have left virtual losses and unexpanded nodes in the graph.
  const auto has_leaves_in_flight = [](const ThreadState& state) { return state.requested > 0; };
  if (std::ranges::any_of(threads_, has_leaves_in_flight)) reset(random_());
  make_room();
  root_position_ = position;
  for (ThreadState& state : threads_) state.positions = PositionStack(position);
  focus_ = focus;
  focused_stones_ =
      focus.excluded.empty() ? static_cast<int>(focus != Focus()) : position.stones_left();
  focus_salt_ = is_focused(0) ? random_() : 0;
  if (settings_.temperature > 0) sample_seed_ = random_();
  earlier_root_ = is_focused(1) ? nullptr : graph_.find(position.hash());
  root_ = graph_.replace(position.hash() ^ focus_salt_);
  halving_due_ -= simulations_.exchange(0);
  simulation_limit_ = simulations;
}

bool Search::finished() {
  const std::int64_t done = simulations_;
  if (done == 0) return false;
  return done >= simulation_limit_ || is_settled();
}

bool Search::needs_room(int thread) const {
  return simulations_ >= halving_due_ || graph_.needs_recycling(threads_[thread].requested + 1);
}

void Search::make_room() {
  if (simulations_ >= halving_due_) {
    graph_.halve_visits();
    halving_due_ += kSimulationsPerHalving;
  }
  if (graph_.needs_recycling(1)) graph_.recycle(root_);
}

Search::Step Search::simulate(Leaf& leaf, int thread) {
  ThreadState& state = threads_[thread];
  // `start` has made room for the root's evaluation, and recycling now could free `earlier_root_`.
  if (simulations_ > 0 && needs_room(thread)) {
    if (settings_.threads > 1 || state.requested > 0) return Step::Blocked;
    make_room();
  }
  if (state.requested == std::ssize(state.requests)) state.requests.emplace_back();
  Path& path = state.requests[state.requested].path;
  path.clear();
  const Step step = descend(state, path, leaf);
  if (step == Step::Done || step == Step::NeedsNet) ++simulations_;
  if (step == Step::Blocked) undo_virtual_losses(path);
  return step;
}

Search::Step Search::descend(ThreadState& state, Path& path, Leaf& leaf) {
  if (simulations_ == 0) return request_edges(state, 0, root_, leaf);
  const std::uint32_t now = graph_.clock();
  // The visits and virtual losses that the last edge had before this simulation.
  std::uint32_t edge_visits = 0;
  std::uint32_t root_visits = 0;
  for (NodeId id = root_;;) {
    const int depth = path.size();
    Node& node = graph_[id];
    Lock held = lock(node);
    node.last_visit = now;
    // A transposition with more visits than the edge into it backs up its value without a descent.
    if (depth > 0 && (node.proof.is_known() || (depth > 1 && node.visits > edge_visits))) {
      const auto [value, proof] = std::pair(node.value, node.proof);
      held = {};
      back_up(path, id, value, proof);
      return Step::Done;
    }
    if (depth == 0) root_visits = node.visits;
    if (has_prover_) state.attempt = claim_proof_attempt(node, depth, root_visits);
    if (state.attempt.nodes > 0) {
      held = {};
      state.positions.back_to(depth);
      state.requests[state.requested].node = id;
      return Step::NeedsProver;
    }
    const int index = node.awaits_net ? -1 : select(id);
    if (index < 0) return Step::Blocked;
    if (index == node.edge_count) {
      node.awaits_net = true;
      held = {};
      return request_edges(state, depth, id, leaf);
    }
    node.tried = std::max(node.tried, static_cast<std::uint16_t>(index + 1));
    const Edge edge = graph_.edges(node)[index];
    edge_visits = edge.visits + graph_.edges(node)[index].virtual_losses++;
    held = {};
    const int number = state.positions.root_moves() + depth;
    const Position& line = state.positions.end();
    if (edge.child != kNoNode) {
      __builtin_prefetch(&graph_[edge.child]);
    } else {
      // The turn's part of a hash seldom reaches the upper half.
      graph_.prefetch_entry(node.hash ^ Board::stone_key(edge.move, line.mover_of(number)));
    }

    const std::uint64_t hash = state.positions.follow(depth, edge.move);
    const bool same_side = line.mover_of(number) == line.mover_of(number + 1);
    path.push_back({id, index, same_side});
    bool is_new = false;
    std::tie(id, is_new) = graph_.find_or_add(hash ^ salt_at(depth + 1), edge.child);
    if (!is_new) continue;
    if (edge.visits > 0) {
      // The position's node was recycled, so the edge restores its visits and value.
      held = lock(graph_[id]);
      graph_[id].own_visits = edge.visits;
      graph_[id].own_value = same_side ? edge.value : -edge.value;
      held = {};
    }
    const PointSet moves = settle_new_node(state, depth + 1, graph_[id]);
    if (!moves.empty()) return request(state, id, moves, {}, leaf);
  }
}

int Search::select(NodeId id) {
  if (id == root_) return select_at_root();
  return select_puct_cached(graph_[id], graph_.edges(graph_[id]), settings_.puct);
}

PointSet Search::moves_in(const Position& position, int depth) const {
  if (is_focused(depth)) {
    PointSet allowed =
        depth == 0 ? focus_.first_stones(position) : position.legal_moves() - focus_.excluded;
    if (depth == 0 && merges_mirror_images()) allowed = without_mirror_images(position, allowed);
    if (!allowed.empty()) return allowed;
  }
  if (!settings_.tactics) return position.legal_moves();
  const Mechanics* const mechanics = position.rules().mechanics;
  return mechanics != nullptr && settings_.only_sensible_moves ? mechanics->sensible_moves(position)
                                                               : assess(position).moves;
}

// Applies the rules and tactics to a new node. Returns the moves to ask the net about, if any.
PointSet Search::settle_new_node(ThreadState& state, int depth, Node& node) {
  const Position& position = state.positions.back_to(depth);
  Edge only{.move = {}, .proof = Proof::of_result(position), .prior = 1};
  if (!position.is_over()) {
    if (!settings_.tactics || is_focused(depth)) return moves_in(position, depth);
    const Settlement settled = position.rules().has_mechanics()
                                   ? settle_if_forced(moves_in(position, depth))
                                   : settle(position, state.vcf, settings_.leaf_win_nodes);
    if (!settled.only_move) return settled.moves;
    only.move = settled.only_move;
    only.proof = settled.proof;
  }
  const Lock held = lock(node);
  graph_.add_edges(node, {&only, only.move ? 1U : 0U});
  node.proof = only.proof;
  node.value = only.proof.value();
  node.awaits_net = false;
  return {};
}

// Asks the net for the root's priors, or for those of a node that is being widened.
Search::Step Search::request_edges(ThreadState& state, int depth, NodeId id, Leaf& leaf) {
  const Position& position = state.positions.back_to(depth);
  PointSet moves = moves_in(position, depth);
  // In play the root keeps every move, to show how each loses. In self-play it drops those that
  // lose to a VCF, so that the policy learns to avoid them.
  const bool keeps_all = depth == 0 && settings_.root == RootPolicy::Strongest;
  if (settings_.tactics && !keeps_all && !is_focused(depth)) {
    const Refutation refuted = refute_by_vcf(position, moves, state.vcf, settings_.leaf_win_nodes);
    moves = moves - refuted.moves;
    // A net is always asked about some move.
    if (moves.empty()) moves.insert(refuted.moves.first());
    const Lock held = lock(graph_[id]);
    graph_[id].refuted = refuted.proof;
  }
  return request(state, id, moves,
                 settings_.puct.threat_prior > 0 ? threat_points(position) : PointSet(), leaf);
}

Search::Step Search::request(ThreadState& state, NodeId id, const PointSet& moves,
                             const PointSet& threats, Leaf& leaf) {
  Request& request = state.requests[state.requested++];
  request.node = id;
  request.moves = moves;
  request.threats = threats & moves;
  leaf = {observe(state.positions.end()), moves};
  return Step::NeedsNet;
}

void Search::supply(const Evaluation& evaluation, int thread) {
  ThreadState& state = threads_[thread];
  const Request& request = state.requests[state.supplied++];
  if (state.supplied == state.requested) state.requested = state.supplied = 0;
  Node& node = graph_[request.node];
  Lock held = lock(node);
  node.awaits_net = false;
  if (node.own_visits == 0) {
    node.own_visits = 1;
    node.own_value = evaluation.value;
  }
  expand(graph_, node, {request.moves, request.threats, request.node == root_}, evaluation,
         settings_.puct);
  if (request.node == root_) prepare_root();
  recompute_statistics(node, graph_.edges(node));
  const auto [value, proof] = std::pair(node.value, node.proof);
  held = {};
  back_up(request.path, request.node, value, proof);
}

void Search::undo_virtual_losses(const Path& path) {
  for (const PathStep& step : path) {
    const Lock held = lock(graph_[step.node]);
    --graph_.edges(graph_[step.node])[step.edge].virtual_losses;
  }
}

// `value` and `proof` are those of the node at the path's `end`.
void Search::back_up(const Path& path, NodeId end, float value, Proof proof) {
  for (int depth = path.size() - 1; depth >= 0; --depth) {
    const PathStep& step = path[depth];
    Node& node = graph_[step.node];
    const Lock held = lock(node);
    Edge& edge = graph_.edges(node)[step.edge];
    edge.child = std::exchange(end, step.node);
    --edge.virtual_losses;
    add_visit(node, graph_.edges(node), step.edge, step.same_side ? value : -value,
              proof.one_stone_earlier(step.same_side));
    value = node.value;
    proof = node.proof;
  }
}

}  // namespace tengen
