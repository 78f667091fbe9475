#include "search/mcts/search.h"

#include <algorithm>

#include "search/mcts/expansion.h"
#include "search/tactics/assess.h"

namespace tengen {
namespace {

constexpr int kLeafFourNodes = 40;
constexpr int kRootFourNodes = 2000;

}  // namespace

Search::Search(const Rules& rules, const SearchSettings& settings)
    : settings_(settings), graph_(settings.max_bytes), position_(rules) {}

void Search::reset(std::uint64_t seed) {
  graph_.clear();
  random_ = Random(seed);
  requested_ = supplied_ = 0;
}

void Search::start(const Position& position, std::int64_t simulations) {
  // Leaves that never came back have left their marks on the graph.
  if (graph_.fullness() > 0.5 || requested_ > 0) reset(random_());
  position_ = position;
  earlier_root_ = graph_.find(position.hash());
  root_ = graph_.add(position.hash());
  simulations_ = 0;
  simulation_limit_ = simulations;
}

bool Search::finished() const {
  if (simulations_ == 0) return false;
  if (simulations_ >= simulation_limit_ || !graph_.has_room(requested_ + 1)) return true;
  if (root().proof.is_known()) return edge_to_check_for_shorter_win() < 0;
  return root().edge_count == 1 && root_edges()[0].visits > 0;
}

int Search::edge_to_check_for_shorter_win() const {
  // With tactics on, wins in one and in three are seen at the root, before any search.
  const int shortest_unseen = settings_.tactics ? position_.stones_left() + 2 : 1;
  if (settings_.root != RootPolicy::Strongest || !root().proof.is_win() ||
      root().proof.stones() <= shortest_unseen) {
    return -1;
  }
  const auto edges = root_edges();
  const auto unseen =
      std::ranges::find_if(edges, [](const Edge& edge) { return edge.visits + edge.pending == 0; });
  return unseen == edges.end() ? -1 : static_cast<int>(unseen - edges.begin());
}

Search::Step Search::simulate(Leaf& leaf) {
  if (requested_ == std::ssize(requests_)) requests_.emplace_back();
  Path& path = requests_[requested_].path;
  path.clear();
  const Step step = descend(path, leaf);
  for (const Descent& descent : path) {
    position_.undo();
    if (step == Step::NeedsNet) ++graph_.edges(graph_[descent.node])[descent.edge].pending;
  }
  if (step != Step::Blocked) ++simulations_;
  return step;
}

Search::Step Search::descend(Path& path, Leaf& leaf) {
  if (simulations_ == 0) return request(root_, moves_here(), leaf);
  for (NodeId id = root_;;) {
    Node& node = graph_[id];
    if (node.awaits_net) return Step::Blocked;
    const int index = select(id);
    if (index == node.edge_count) return request(id, moves_here(), leaf);
    node.tried = std::max(node.tried, static_cast<std::uint16_t>(index + 1));
    Edge& edge = graph_.edges(node)[index];
    const Color mover = position_.to_move();
    position_.play(edge.move);
    path.push_back({id, index, position_.to_move() == mover});

    if (edge.child == kNoNode) edge.child = graph_.find(position_.hash());
    if (edge.child == kNoNode) {
      edge.child = graph_.add(position_.hash());
      const PointSet moves = settle_new_node(graph_[edge.child]);
      if (!moves.empty()) return request(edge.child, moves, leaf);
    }
    // A child that other paths have searched further than this edge has news without a descent.
    const Node& child = graph_[edge.child];
    if (child.proof.is_known() || (id != root_ && child.visits > edge.visits + edge.pending)) {
      back_up(path, edge.child);
      return Step::Done;
    }
    id = edge.child;
  }
}

int Search::select(NodeId id) {
  const Node& node = graph_[id];
  if (id == root_ && node.proof.is_known()) return edge_to_check_for_shorter_win();
  if (id == root_ && settings_.root == RootPolicy::Gumbel) return gumbel_.next(root_edges());
  return select_puct(node, graph_.edges(node), settings_.puct);
}

PointSet Search::moves_here() const {
  return settings_.tactics ? assess(position_).moves : position_.legal_moves();
}

// Fills in what the rules say of a new node. Returns the moves to ask the net about, if any.
PointSet Search::settle_new_node(Node& node) {
  node.proof = Proof::of_result(position_);
  if (!position_.is_over()) {
    if (!settings_.tactics) return position_.legal_moves();
    const Assessment assessment = assess(position_);
    node.proof = assessment.proof;
    Point only_move = assessment.moves.first();
    if (!node.proof.is_known() && assessment.has_fours) {
      node.proof = fours_.find(position_.board(), position_.to_move(), {.nodes = kLeafFourNodes});
      if (node.proof.is_win()) only_move = fours_.line().front();
    }
    if (!node.proof.is_known() && assessment.moves.size() > 1) return assessment.moves;
    const Edge edge{.move = only_move, .proof = node.proof, .prior = 1};
    graph_.add_edges(node, {&edge, 1});
  }
  node.value = node.proof.value();
  return {};
}

Search::Step Search::request(NodeId id, const PointSet& moves, Leaf& leaf) {
  graph_[id].awaits_net = true;
  Request& request = requests_[requested_++];
  request.node = id;
  request.moves = moves;
  leaf = {observe(position_), moves};
  return Step::NeedsNet;
}

void Search::supply(const Evaluation& evaluation) {
  const Request& request = requests_[supplied_++];
  if (supplied_ == requested_) requested_ = supplied_ = 0;
  Node& node = graph_[request.node];
  node.awaits_net = false;
  node.has_net_value = true;
  node.net_value = evaluation.value;
  expand(graph_, node, request.moves, evaluation, request.node == root_);
  if (request.node == root_) prepare_root();
  graph_.refresh(node);
  for (const Descent& descent : request.path) {
    --graph_.edges(graph_[descent.node])[descent.edge].pending;
  }
  back_up(request.path, request.node);
}

void Search::back_up(const Path& path, NodeId end) {
  const Node* child = &graph_[end];
  for (int depth = path.size() - 1; depth >= 0; --depth) {
    const Descent& descent = path[depth];
    Node& node = graph_[descent.node];
    Edge& edge = graph_.edges(node)[descent.edge];
    ++edge.visits;
    edge.value = descent.same_side ? child->value : -child->value;
    edge.proof = child->proof.one_stone_earlier(descent.same_side);
    graph_.refresh(node);
    child = &node;
  }
}

void Search::prepare_root() {
  Node& node = graph_[root_];
  node.tried = node.edge_count;
  if (earlier_root_ != kNoNode) inherit_statistics();
  if (settings_.tactics) seek_root_win();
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
  const Assessment assessment = assess(position_);
  Proof proof = assessment.proof;
  PointSet winners = assessment.moves;
  if (!proof.is_known() && assessment.has_fours) {
    proof = fours_.find_shortest(position_.board(), position_.to_move(), kRootFourNodes);
    winners = {};
    if (proof.is_win()) winners.insert(fours_.line().front());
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
  return *std::ranges::max_element(edges, {}, [](const Edge& edge) {
    return std::tuple(!edge.proof.is_loss(), edge.visits, edge.value, edge.prior);
  });
}

}  // namespace tengen
