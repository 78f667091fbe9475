#include "search/mcts/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/mcts/expansion.h"
#include "search/mirror_images.h"
#include "search/tactics/threat_points.h"

namespace tengen {
namespace {

constexpr std::int64_t kSimulationsPerHalving = std::int64_t{1} << 30;
constexpr std::uint32_t kFewestUnpaidVisits = 32;
constexpr std::int64_t kFewestProofNodes = 8;
// A win that so many visits' worth of effort has not found is ever less likely to be there.
constexpr float kRootProofVisits = 100'000;
// In an analysis, of the root's effort, for the positions after its moves.
constexpr float kReplyProofShare = 0.33F;

}  // namespace

Search::Search(const Rules& rules, const SearchSettings& settings, bool has_prover)
    : settings_(settings),
      has_prover_(has_prover && settings.tactics),
      graph_(settings.max_bytes, settings.threads),
      walkers_(settings.threads, {Trail(Position(rules))}),
      root_position_(rules),
      halving_due_(kSimulationsPerHalving) {}

void Search::reset(std::uint64_t seed) {
  graph_.clear();
  random_ = Random(seed);
  root_ = kNoNode;
  for (Walker& walker : walkers_) walker.requested = walker.supplied = 0;
}

void Search::start(const Position& position, std::int64_t simulations, const Focus& focus) {
  // Leaves that never came back have left their marks on the graph.
  const auto has_leaves_out = [](const Walker& walker) { return walker.requested > 0; };
  if (std::ranges::any_of(walkers_, has_leaves_out)) reset(random_());
  make_room();
  root_position_ = position;
  for (Walker& walker : walkers_) walker.trail = Trail(position);
  focus_ = focus;
  focused_stones_ =
      focus.excluded.empty() ? static_cast<int>(focus != Focus()) : position.stones_left();
  focus_salt_ = is_focused(0) ? random_() : 0;
  if (settings_.temperature > 0) lot_seed_ = random_();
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
  return simulations_ >= halving_due_ || graph_.needs_recycling(walkers_[thread].requested + 1);
}

void Search::make_room() {
  if (simulations_ >= halving_due_) {
    graph_.halve_visits();
    halving_due_ += kSimulationsPerHalving;
  }
  if (graph_.needs_recycling(1)) graph_.recycle(root_);
}

Search::Step Search::simulate(Leaf& leaf, int thread) {
  Walker& walker = walkers_[thread];
  // The root's own evaluation has had room made for it, and needs the earlier root.
  if (simulations_ > 0 && needs_room(thread)) {
    if (settings_.threads > 1 || walker.requested > 0) return Step::Blocked;
    make_room();
  }
  if (walker.requested == std::ssize(walker.requests)) walker.requests.emplace_back();
  Path& path = walker.requests[walker.requested].path;
  path.clear();
  const Step step = descend(walker, path, leaf);
  if (step == Step::Done || step == Step::NeedsNet) ++simulations_;
  if (step == Step::Blocked) withdraw(path);
  return step;
}

Search::Step Search::descend(Walker& walker, Path& path, Leaf& leaf) {
  if (simulations_ == 0) return request_edges(walker, 0, root_, leaf);
  const std::uint32_t now = graph_.clock();
  // The simulations that took the last edge before this one.
  std::uint32_t passed = 0;
  for (NodeId id = root_;;) {
    const int depth = path.size();
    Node& node = graph_[id];
    Lock held = lock(node);
    node.last_visit = now;
    // A node that other paths have searched further than the last edge has news without a descent.
    if (depth > 0 && (node.proof.is_known() || (depth > 1 && node.visits > passed))) {
      const auto [value, proof] = std::pair(node.value, node.proof);
      held = {};
      back_up(path, id, value, proof);
      return Step::Done;
    }
    if (const std::int64_t nodes = claim_proof_nodes(node, depth); nodes > 0) {
      held = {};
      walker.trail.back_to(depth);
      walker.requests[walker.requested].node = id;
      walker.proof_nodes = nodes;
      return Step::NeedsProver;
    }
    const int index = node.awaits_net ? -1 : select(id);
    if (index < 0) return Step::Blocked;
    if (index == node.edge_count) {
      node.awaits_net = true;
      held = {};
      return request_edges(walker, depth, id, leaf);
    }
    node.tried = std::max(node.tried, static_cast<std::uint16_t>(index + 1));
    const Edge edge = graph_.edges(node)[index];
    passed = edge.visits + graph_.edges(node)[index].pending++;
    held = {};
    if (edge.child != kNoNode) __builtin_prefetch(&graph_[edge.child]);

    const std::uint64_t hash = walker.trail.follow(depth, edge.move);
    const Position& line = walker.trail.end();
    const int number = root_position_.move_count() + depth;
    const bool same_side = line.mover_of(number) == line.mover_of(number + 1);
    path.push_back({id, index, same_side});
    bool is_new = false;
    std::tie(id, is_new) = graph_.find_or_add(hash ^ salt_at(depth + 1), edge.child);
    if (!is_new) continue;
    if (edge.visits > 0) {
      // The position has been recycled, and its edge is all that remembers it.
      held = lock(graph_[id]);
      graph_[id].own_visits = edge.visits;
      graph_[id].own_value = same_side ? edge.value : -edge.value;
      held = {};
    }
    const PointSet moves = settle_new_node(walker, depth + 1, graph_[id]);
    if (!moves.empty()) return request(walker, id, moves, {}, leaf);
  }
}

int Search::select(NodeId id) {
  if (id == root_) return select_at_root();
  return select_puct_quickly(graph_[id], graph_.edges(graph_[id]), settings_.puct);
}

PointSet Search::moves_in(const Position& position, int depth) const {
  if (is_focused(depth)) {
    PointSet allowed =
        depth == 0 ? focus_.first_stones(position) : position.legal_moves() - focus_.excluded;
    if (depth == 0 && merges_mirror_images()) allowed = without_mirror_images(position, allowed);
    if (!allowed.empty()) return allowed;
  }
  return settings_.tactics ? assess(position).moves : position.legal_moves();
}

// Fills in what the rules say of a new node. Returns the moves to ask the net about, if any.
PointSet Search::settle_new_node(Walker& walker, int depth, Node& node) {
  const Position& position = walker.trail.back_to(depth);
  Edge only{.move = {}, .proof = Proof::of_result(position), .prior = 1};
  if (!position.is_over()) {
    if (!settings_.tactics || is_focused(depth)) return moves_in(position, depth);
    const Settlement settled = settle(position, walker.fours, settings_.leaf_win_nodes);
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

// For the root, or for a node that needs more edges.
Search::Step Search::request_edges(Walker& walker, int depth, NodeId id, Leaf& leaf) {
  const Position& position = walker.trail.back_to(depth);
  PointSet moves = moves_in(position, depth);
  // A player's root keeps every move, to say how each loses. Self-play's learns to avoid them.
  const bool keeps_all = depth == 0 && settings_.root == RootPolicy::Strongest;
  if (settings_.tactics && !keeps_all && !is_focused(depth)) {
    const Refutation refuted =
        refute_by_fours(position, moves, walker.fours, settings_.leaf_win_nodes);
    moves = moves - refuted.moves;
    // A net is always asked about some move.
    if (moves.empty()) moves.insert(refuted.moves.first());
    const Lock held = lock(graph_[id]);
    graph_[id].refuted = refuted.proof;
  }
  return request(walker, id, moves,
                 settings_.puct.threat_prior > 0 ? threat_points(position) : PointSet(), leaf);
}

Search::Step Search::request(Walker& walker, NodeId id, const PointSet& moves,
                             const PointSet& threats, Leaf& leaf) {
  Request& request = walker.requests[walker.requested++];
  request.node = id;
  request.moves = moves;
  request.threats = threats & moves;
  leaf = {observe(walker.trail.end()), moves};
  return Step::NeedsNet;
}

void Search::supply(const Evaluation& evaluation, int thread) {
  Walker& walker = walkers_[thread];
  const Request& request = walker.requests[walker.supplied++];
  if (walker.supplied == walker.requested) walker.requested = walker.supplied = 0;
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
  recount(node, graph_.edges(node));
  const auto [value, proof] = std::pair(node.value, node.proof);
  held = {};
  back_up(request.path, request.node, value, proof);
}

// What the prover is owed for the node's visits, each time that they have grown by enough.
std::int64_t Search::claim_proof_nodes(Node& node, int depth) const {
  if (!has_prover_) return 0;
  const std::uint32_t unpaid = node.visits - std::min(node.visits, node.proved_visits);
  if (unpaid < kFewestUnpaidVisits || unpaid < node.proved_visits / (depth == 0 ? 8 : 2)) return 0;
  if (node.awaits_net || node.proof.is_known() || node.edge_count < 2 || is_focused(depth + 1))
    return 0;
  // The root's value may be wrong because of the very win that is to be found.
  const auto root_effort = [&] {
    return settings_.root_proof_effort /
           std::sqrt(1 + static_cast<float>(node.visits) / kRootProofVisits);
  };
  float effort = depth == 0 ? root_effort() : settings_.proof_effort * (1 + node.value);
  if (depth == 1 && settings_.analyses) effort += kReplyProofShare * root_effort();
  const auto nodes = static_cast<std::int64_t>(effort * static_cast<float>(unpaid));
  if (nodes < kFewestProofNodes) return 0;
  node.proved_visits = node.visits;
  return nodes;
}

std::pair<const Position&, std::int64_t> Search::problem(int thread) const {
  return {walkers_[thread].trail.end(), walkers_[thread].proof_nodes};
}

void Search::supply_win(Proof proof, Point move, int thread) {
  const Walker& walker = walkers_[thread];
  const Request& request = walker.requests[walker.requested];
  if (!proof.is_win()) return withdraw(request.path);
  Node& node = graph_[request.node];
  Lock held = lock(node);
  if (request.node == root_) show_image(move);
  const auto index =
      std::ranges::find(graph_.edges(node), move, &Edge::move) - graph_.edges(node).begin();
  if (index == node.edge_count) {
    // The root has an edge for each move in focus.
    if (request.node == root_) return withdraw(request.path);
    const Edge added{.move = move};
    graph_.add_edges(node, {&added, 1});
  }
  Edge& edge = graph_.edges(node)[index];
  edge.proof = std::max(edge.proof, proof);
  edge.value = 1;
  ++edge.visits;
  node.tried = std::max(node.tried, static_cast<std::uint16_t>(index + 1));
  recount(node, graph_.edges(node));
  proof = node.proof;
  held = {};
  back_up(request.path, request.node, 1, proof);
  ++simulations_;
}

void Search::withdraw(const Path& path) {
  for (const Descent& descent : path) {
    const Lock held = lock(graph_[descent.node]);
    --graph_.edges(graph_[descent.node])[descent.edge].pending;
  }
}

// `value` and `proof` are those of the node at the path's `end`.
void Search::back_up(const Path& path, NodeId end, float value, Proof proof) {
  for (int depth = path.size() - 1; depth >= 0; --depth) {
    const Descent& descent = path[depth];
    Node& node = graph_[descent.node];
    const Lock held = lock(node);
    Edge& edge = graph_.edges(node)[descent.edge];
    edge.child = std::exchange(end, descent.node);
    --edge.pending;
    add_visit(node, graph_.edges(node), descent.edge, descent.same_side ? value : -value,
              proof.one_stone_earlier(descent.same_side));
    value = node.value;
    proof = node.proof;
  }
}

}  // namespace tengen
