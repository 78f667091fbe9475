// What Search does at the root alone: taking over from earlier searches, sharing out the
// simulations, and choosing the move.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "search/mcts/search.h"
#include "search/mirror_images.h"

namespace tengen {
namespace {

// Gives a key that is greater for a better move.
class Merit {
 public:
  Merit(std::span<const Edge> edges, const SearchSettings& settings, std::uint64_t lot_seed)
      : least_value_(least_playable_value(edges)),
        value_weight_(settings.root == RootPolicy::Strongest ? settings.value_weight : 0),
        temperature_(settings.temperature),
        lot_seed_(lot_seed) {}

  auto operator()(const Edge& edge) const {
    float weight = edge.visits == 0
                       ? 0
                       : static_cast<float>(edge.visits) * std::exp(value_weight_ * edge.value);
    // The greatest of weights that are so scaled is a draw by lot (the Gumbel-max trick).
    if (temperature_ > 0)
      weight *= std::exp(temperature_ * Random(derive_seed(lot_seed_, edge.move.slot())).gumbel());
    const Proof decided = edge.proof.is_draw() ? Proof() : edge.proof;
    return std::tuple(decided, edge.value >= least_value_, weight, edge.value, edge.prior);
  }

 private:
  float least_value_;
  float value_weight_;
  float temperature_;
  std::uint64_t lot_seed_;
};

}  // namespace

void Search::prepare_root() {
  Node& node = graph_[root_];
  if (earlier_root_ != nullptr) inherit_statistics(*earlier_root_);
  if (settings_.tactics && !is_focused(1)) seek_root_win();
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

void Search::inherit_statistics(const Node& earlier_root) {
  const std::span<Edge> edges = graph_.edges(graph_[root_]);
  for (const Edge& earlier : graph_.edges(earlier_root)) {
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
  const Position& position = root_position_;
  FourSolver& fours = walkers_.front().fours;
  const Assessment assessment = assess(position);
  Proof proof = assessment.proof;
  PointSet winners = assessment.moves;
  if (!proof.is_known() && assessment.has_fours) {
    proof = fours.find_shortest(position.board(), position.to_move(), settings_.root_win_nodes);
    if (proof.is_win()) winners = PointSet::of(fours.line().front());
  }
  if (!proof.is_win()) return;
  show_image(winners.first());
  for (Edge& edge : graph_.edges(graph_[root_])) {
    if (!winners.contains(edge.move)) continue;
    edge.proof = std::max(edge.proof, proof);
    edge.value = 1;
    edge.visits = std::max(edge.visits, 1U);
  }
}

bool Search::merges_mirror_images() const {
  return focus_.lines > 1 && focus_.only.empty() && !is_focused(1);
}

// Where one edge stands for all the mirror images of a move, it becomes this one's. The prover's
// table knows no other.
void Search::show_image(Point move) {
  if (!merges_mirror_images() || !focus_.first_stones(root_position_).contains(move)) return;
  const PointSet images = mirror_images(root_position_, move);
  for (Edge& edge : graph_.edges(graph_[root_])) {
    if (images.contains(edge.move) && !edge.proof.is_known()) edge.move = move;
  }
}

int Search::select_at_root() {
  if (focus_.lines > 1) return select_for_line();
  if (root().proof.is_known()) return edge_to_check_for_shorter_win();
  if (settings_.root == RootPolicy::Gumbel) return gumbel_.next(root_edges());
  return select_puct_quickly(graph_[root_], root_edges(), settings_.puct);
}

// Those of the focus's lines that no proven win has filled, as far as there are moves for them.
std::int64_t Search::open_lines() const {
  const auto wins =
      std::ranges::count_if(root_edges(), [](const Edge& edge) { return edge.proof.is_win(); });
  const auto open =
      std::ranges::count_if(root_edges(), [](const Edge& edge) { return !edge.proof.is_known(); });
  return std::clamp<std::int64_t>(focus_.lines - wins, 0, open);
}

// The other moves get what PUCT would give them beside the worst of the lines, and so may take its
// place. The rest goes to the line with the fewest visits. It is -1 if all are proven.
int Search::select_for_line() const {
  const std::int64_t open = open_lines();
  if (open == 0) return -1;
  InlineVector<Edge, kMaxPoints> edges;
  for (const Edge& edge : root_edges()) edges.push_back(edge);
  InlineVector<Edge*, kMaxPoints> ranked;
  for (Edge& edge : edges) {
    if (!edge.proof.is_known() && edge.visits > 0) ranked.push_back(&edge);
  }
  const std::span lines = std::span(ranked).first(std::min<std::int64_t>(open, ranked.size()));
  const auto order = Merit(root_edges(), settings_, lot_seed_);
  std::ranges::nth_element(ranked, ranked.begin() + std::ssize(lines), std::greater(),
                           [&](const Edge* edge) { return order(*edge); });
  const Edge* const worst =
      std::ssize(lines) < open ? nullptr : std::ranges::min(lines, {}, &Edge::value);
  // PUCT passes over a move that is proven.
  for (Edge* const line : lines) {
    if (line != worst) line->proof = Proof::draw();
  }
  const int chosen = select_puct(root(), edges, settings_.puct);
  if (&edges[chosen] != worst) return chosen;
  const auto visits = [](const Edge* line) { return line->visits + line->pending; };
  return static_cast<int>(std::ranges::min(lines, {}, visits) - edges.begin());
}

int Search::edge_to_check_for_shorter_win() const {
  // With tactics on, wins in one and in three are seen at the root, before any search.
  const int shortest_unseen =
      settings_.tactics && root_position_.rules().has_rows() ? root_position_.stones_left() + 2 : 1;
  if (settings_.root != RootPolicy::Strongest || !root().proof.is_win() ||
      root().proof.stones() <= shortest_unseen) {
    return -1;
  }
  const auto edges = root_edges();
  const auto unseen =
      std::ranges::find_if(edges, [](const Edge& edge) { return edge.visits + edge.pending == 0; });
  return unseen == edges.end() ? -1 : static_cast<int>(unseen - edges.begin());
}

bool Search::is_settled() {
  const Lock held = lock(graph_[root_]);
  if (focus_.lines > 1) return open_lines() == 0;
  if (root().proof.is_known()) return edge_to_check_for_shorter_win() < 0;
  return !is_focused(0) && root().edge_count == 1 && root_edges()[0].visits > 0;
}

const Edge& Search::best_edge() {
  const auto edges = root_edges();
  if (root().proof.is_known()) {
    return *std::ranges::max_element(
        edges, {}, [](const Edge& edge) { return std::pair(edge.proof, edge.prior); });
  }
  if (settings_.root == RootPolicy::Gumbel) return edges[gumbel_.winner(edges)];
  return *std::ranges::max_element(edges, {}, Merit(root_edges(), settings_, lot_seed_));
}

std::vector<const Edge*> Search::ranked_edges(std::size_t count) {
  std::vector<const Edge*> ranked;
  for (const Edge& edge : root_edges()) ranked.push_back(&edge);
  const auto lines = std::min<std::ptrdiff_t>(focus_.lines, std::ssize(ranked));
  std::ranges::stable_sort(ranked, std::greater(),
                           [best = &best_edge(), order = Merit(root_edges(), settings_, lot_seed_)](
                               const Edge* edge) { return std::pair(edge == best, order(*edge)); });
  std::ranges::stable_sort(ranked.begin() + lines, ranked.end(), std::greater(), &Edge::visits);
  ranked.resize(std::min(std::max<std::size_t>(count, lines), ranked.size()));
  return ranked;
}

std::vector<Point> Search::best_line(const Edge& first) const {
  Position position = root_position_;
  std::vector<Point> line;
  for (const Edge* edge = &first;;) {
    line.push_back(edge->move);
    position.play(edge->move);
    const Node* const node =
        graph_.find(position.hash() ^ salt_at(static_cast<int>(line.size())), edge->child);
    if (node == nullptr || node->edge_count == 0) return line;
    edge = &*std::ranges::max_element(graph_.edges(*node), {}, [&](const Edge& next) {
      return std::tuple(node->proof.is_known() ? next.proof : Proof(), !next.proof.is_loss(),
                        next.visits);
    });
    if (edge->visits == 0 && !edge->proof.is_known()) return line;
  }
}

}  // namespace tengen
