#include "search/mcts/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/mcts/expansion.h"

namespace tengen {

Search::Search(const Rules& rules, const SearchSettings& settings)
    : settings_(settings),
      graph_(settings.max_bytes, settings.threads),
      walkers_(settings.threads, {Position(rules)}) {}

void Search::reset(std::uint64_t seed) {
  graph_.clear();
  random_ = Random(seed);
  for (Walker& walker : walkers_) walker.requested = walker.supplied = 0;
}

void Search::start(const Position& position, std::int64_t simulations) {
  // Leaves that never came back have left their marks on the graph.
  const auto has_leaves_out = [](const Walker& walker) { return walker.requested > 0; };
  if (graph_.fullness() > 0.5 || std::ranges::any_of(walkers_, has_leaves_out)) reset(random_());
  for (Walker& walker : walkers_) walker.position = position;
  std::tie(root_, earlier_root_) = graph_.replace(position.hash());
  root_stones_left_ = position.stones_left();
  simulations_ = 0;
  simulation_limit_ = simulations;
}

bool Search::finished(int thread) {
  const std::int64_t done = simulations_;
  if (done == 0) return false;
  if (done >= simulation_limit_ || !graph_.has_room(walkers_[thread].requested + 1)) return true;
  const Lock held = lock(graph_[root_]);
  if (root().proof.is_known()) return edge_to_check_for_shorter_win() < 0;
  return root().edge_count == 1 && root_edges()[0].visits > 0;
}

int Search::edge_to_check_for_shorter_win() const {
  // With tactics on, wins in one and in three are seen at the root, before any search.
  const int shortest_unseen = settings_.tactics ? root_stones_left_ + 2 : 1;
  if (settings_.root != RootPolicy::Strongest || !root().proof.is_win() ||
      root().proof.stones() <= shortest_unseen) {
    return -1;
  }
  const auto edges = root_edges();
  const auto unseen =
      std::ranges::find_if(edges, [](const Edge& edge) { return edge.visits + edge.pending == 0; });
  return unseen == edges.end() ? -1 : static_cast<int>(unseen - edges.begin());
}

Search::Step Search::simulate(Leaf& leaf, int thread) {
  Walker& walker = walkers_[thread];
  if (walker.requested == std::ssize(walker.requests)) walker.requests.emplace_back();
  Path& path = walker.requests[walker.requested].path;
  path.clear();
  const Step step = descend(walker, path, leaf);
  for (const Descent& descent : path) {
    walker.position.undo();
    if (step != Step::Blocked) continue;
    const Lock held = lock(graph_[descent.node]);
    --graph_.edges(graph_[descent.node])[descent.edge].pending;
  }
  if (step != Step::Blocked) ++simulations_;
  return step;
}

Search::Step Search::descend(Walker& walker, Path& path, Leaf& leaf) {
  Position& position = walker.position;
  if (simulations_ == 0) return request(walker, root_, moves_in(position), leaf);
  // The simulations that took the last edge before this one.
  std::uint32_t passed = 0;
  for (NodeId id = root_;;) {
    Node& node = graph_[id];
    Lock held = lock(node);
    // A node that other paths have searched further than the last edge has news without a descent.
    if (!path.empty() && (node.proof.is_known() || (path.size() > 1 && node.visits > passed))) {
      const auto [value, proof] = std::pair(node.value, node.proof);
      held = {};
      back_up(path, id, value, proof);
      return Step::Done;
    }
    const int index = node.awaits_net ? -1 : select(id);
    if (index < 0) return Step::Blocked;
    if (index == node.edge_count) {
      node.awaits_net = true;
      held = {};
      return request(walker, id, moves_in(position), leaf);
    }
    node.tried = std::max(node.tried, static_cast<std::uint16_t>(index + 1));
    const Edge edge = graph_.edges(node)[index];
    passed = edge.visits + graph_.edges(node)[index].pending++;
    held = {};

    const Color mover = position.to_move();
    position.play(edge.move);
    path.push_back({id, index, position.to_move() == mover});
    bool is_new = false;
    id = edge.child;
    if (id == kNoNode) std::tie(id, is_new) = graph_.find_or_add(position.hash());
    if (!is_new) continue;
    const PointSet moves = settle_new_node(walker, graph_[id]);
    if (!moves.empty()) return request(walker, id, moves, leaf);
  }
}

int Search::select(NodeId id) {
  const Node& node = graph_[id];
  if (id == root_ && node.proof.is_known()) return edge_to_check_for_shorter_win();
  if (id == root_ && settings_.root == RootPolicy::Gumbel) return gumbel_.next(root_edges());
  return select_puct(node, graph_.edges(node), settings_.puct);
}

PointSet Search::moves_in(const Position& position) const {
  return settings_.tactics ? assess(position).moves : position.legal_moves();
}

// Fills in what the rules say of a new node. Returns the moves to ask the net about, if any.
PointSet Search::settle_new_node(Walker& walker, Node& node) {
  const Position& position = walker.position;
  Edge only{.move = {}, .proof = Proof::of_result(position), .prior = 1};
  if (!position.is_over()) {
    if (!settings_.tactics) return position.legal_moves();
    const Settlement settled = settle(position, walker.fours, settings_.leaf_win_nodes);
    if (!settled.only_move) return settled.moves;
    only.move = settled.only_move;
    only.proof = settled.proof;
  }
  const Lock held = lock(node);
  if (only.move) graph_.add_edges(node, {&only, 1});
  node.proof = only.proof;
  node.value = only.proof.value();
  node.awaits_net = false;
  return {};
}

Search::Step Search::request(Walker& walker, NodeId id, const PointSet& moves, Leaf& leaf) {
  Request& request = walker.requests[walker.requested++];
  request.node = id;
  request.moves = moves;
  leaf = {observe(walker.position), moves};
  return Step::NeedsNet;
}

void Search::supply(const Evaluation& evaluation, int thread) {
  Walker& walker = walkers_[thread];
  const Request& request = walker.requests[walker.supplied++];
  if (walker.supplied == walker.requested) walker.requested = walker.supplied = 0;
  Node& node = graph_[request.node];
  Lock held = lock(node);
  node.awaits_net = false;
  node.has_net_value = true;
  node.net_value = evaluation.value;
  expand(graph_, node, request.moves, evaluation, settings_.puct.sharpness, request.node == root_);
  if (request.node == root_) prepare_root();
  graph_.refresh(node);
  const auto [value, proof] = std::pair(node.value, node.proof);
  held = {};
  back_up(request.path, request.node, value, proof);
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
    ++edge.visits;
    // A proof may have overtaken this simulation.
    if (proof.is_known() || !edge.proof.is_known()) {
      edge.value = descent.same_side ? value : -value;
      edge.proof = proof.one_stone_earlier(descent.same_side);
    }
    graph_.refresh(node);
    value = node.value;
    proof = node.proof;
  }
}

void Search::prepare_root() {
  Node& node = graph_[root_];
  if (earlier_root_ != kNoNode) inherit_statistics();
  if (settings_.tactics) seek_root_win();
  // Noise leaves the edges out of order.
  for (int index = 0; const Edge& edge : root_edges()) {
    ++index;
    if (edge.visits > 0 || edge.proof.is_known() || settings_.root == RootPolicy::Dirichlet)
      node.tried = static_cast<std::uint16_t>(index);
  }
  if (settings_.root == RootPolicy::Dirichlet) {
    add_dirichlet_noise(graph_.edges(node), settings_.noise_share, settings_.noise_concentration,
                        random_);
  } else if (settings_.root == RootPolicy::Gumbel) {
    gumbel_.start(root_edges(), settings_.gumbel_candidates,
                  static_cast<int>(simulation_limit_ - 1), random_);
  }
}

void Search::inherit_statistics() {
  const std::span<Edge> edges = graph_.edges(graph_[root_]);
  for (const Edge& earlier : graph_.edges(graph_[earlier_root_])) {
    if (earlier.visits == 0 && !earlier.proof.is_win()) continue;
    const auto edge = std::ranges::find(edges, earlier.move, &Edge::move);
    if (edge == edges.end()) continue;
    edge->proof = earlier.proof;
    edge->value = earlier.proof.is_known() ? earlier.proof.value() : earlier.value;
    edge->child = earlier.child;
    // Visit counts that become a training target must be this search's own.
    if (settings_.root != RootPolicy::Dirichlet) edge->visits = std::max(earlier.visits, 1U);
  }
}

void Search::seek_root_win() {
  const Position& position = root_position();
  FourSolver& fours = walkers_.front().fours;
  const Assessment assessment = assess(position);
  Proof proof = assessment.proof;
  PointSet winners = assessment.moves;
  if (!proof.is_known() && assessment.has_fours) {
    proof = fours.find_shortest(position.board(), position.to_move(), settings_.root_win_nodes);
    winners = {};
    if (proof.is_win()) winners.insert(fours.line().front());
  }
  if (!proof.is_win()) return;
  for (Edge& edge : graph_.edges(graph_[root_])) {
    if (!winners.contains(edge.move)) continue;
    edge.proof = std::max(edge.proof, proof);
    edge.value = 1;
    edge.visits = std::max(edge.visits, 1U);
  }
}

const Edge& Search::best_edge() {
  const auto edges = root_edges();
  if (root().proof.is_known()) {
    return *std::ranges::max_element(
        edges, {}, [](const Edge& edge) { return std::pair(edge.proof, edge.prior); });
  }
  if (settings_.root == RootPolicy::Gumbel) return edges[gumbel_.winner(edges)];
  const float least = least_playable_value(edges);
  const float weight = settings_.root == RootPolicy::Strongest ? settings_.value_weight : 0;
  return *std::ranges::max_element(edges, {}, [&](const Edge& edge) {
    const float merit = static_cast<float>(edge.visits) * std::exp(weight * edge.value);
    return std::tuple(!edge.proof.is_loss(), edge.value >= least, merit, edge.value, edge.prior);
  });
}

}  // namespace tengen
