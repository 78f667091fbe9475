// The root's part of Search: tree reuse, noise, Gumbel, MultiPV and the final choice of a move.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "search/mcts/search.h"
#include "search/mirror_images.h"

namespace tengen {
namespace {

// Gives each root edge a sort key, which is greater for a better move.
class MoveOrder {
 public:
  MoveOrder(std::span<const Edge> edges, const SearchSettings& settings, std::uint64_t sample_seed)
      : least_value_(least_playable_value(edges)),
        value_weight_(settings.root == RootPolicy::Strongest ? settings.value_weight : 0),
        temperature_(settings.temperature),
        sample_seed_(sample_seed) {}

  auto operator()(const Edge& edge) const {
    float weight = edge.visits == 0
                       ? 0
                       : static_cast<float>(edge.visits) * std::exp(value_weight_ * edge.value);
    // With this noise, taking the greatest weight samples a move (the Gumbel-max trick).
    if (temperature_ > 0)
      weight *=
          std::exp(temperature_ * Random(derive_seed(sample_seed_, edge.move.slot())).gumbel());
    const Proof decided = edge.proof.is_draw() ? Proof() : edge.proof;
    return std::tuple(decided, edge.value >= least_value_, weight, edge.value, edge.prior);
  }

 private:
  float least_value_;
  float value_weight_;
  float temperature_;
  std::uint64_t sample_seed_;
};

}  // namespace

void Search::prepare_root() {
  Node& node = graph_[root_];
  if (earlier_root_ != nullptr) inherit_statistics(*earlier_root_);
  if (settings_.tactics && !is_focused(1)) find_root_vcf();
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

void Search::find_root_vcf() {
  const Position& position = root_position_;
  VcfSolver& vcf = threads_.front().vcf;
  const Assessment assessment = assess(position);
  Proof proof = assessment.proof;
  PointSet winners = assessment.moves;
  if (!proof.is_known() && assessment.has_fours) {
    proof = vcf.find_shortest(position.board(), position.to_move(), settings_.root_win_nodes);
    if (proof.is_win()) winners = PointSet::of(vcf.line().front());
  }
  if (!proof.is_win()) return;
  use_mirror_image(winners.first());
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

// Where one edge stands for all the mirror images of `move`, this makes it play `move` itself,
// since the proof table knows only that image.
void Search::use_mirror_image(Point move) {
  if (!merges_mirror_images() || !focus_.first_stones(root_position_).contains(move)) return;
  const PointSet images = mirror_images(root_position_, move);
  for (Edge& edge : graph_.edges(graph_[root_])) {
    if (images.contains(edge.move) && !edge.proof.is_known()) edge.move = move;
  }
}

int Search::select_at_root() {
  if (focus_.lines > 1) return select_multipv();
  if (root().proof.is_known()) return edge_to_check_for_shorter_win();
  if (settings_.root == RootPolicy::Gumbel) return gumbel_.next(root_edges());
  return select_puct_cached(graph_[root_], root_edges(), settings_.puct);
}

// The number of MultiPV lines that no proven win has filled, and that there are moves for.
std::int64_t Search::open_multipv_lines() const {
  const auto wins =
      std::ranges::count_if(root_edges(), [](const Edge& edge) { return edge.proof.is_win(); });
  const auto open =
      std::ranges::count_if(root_edges(), [](const Edge& edge) { return !edge.proof.is_known(); });
  return std::clamp<std::int64_t>(focus_.lines - wins, 0, open);
}

// Selects a root edge under MultiPV, or returns -1 if all are proven. The other moves get the
// visits that PUCT would give them against the worst line, and so may replace it. Every other visit
// goes to the line with the fewest.
int Search::select_multipv() const {
  const std::int64_t open = open_multipv_lines();
  if (open == 0) return -1;
  InlineVector<Edge, kMaxPoints> edges;
  for (const Edge& edge : root_edges()) edges.push_back(edge);
  InlineVector<Edge*, kMaxPoints> ranked;
  for (Edge& edge : edges) {
    if (!edge.proof.is_known() && edge.visits > 0) ranked.push_back(&edge);
  }
  const std::span lines = std::span(ranked).first(std::min<std::int64_t>(open, ranked.size()));
  const auto order = MoveOrder(root_edges(), settings_, sample_seed_);
  std::ranges::nth_element(ranked, ranked.begin() + std::ssize(lines), std::greater(),
                           [&](const Edge* edge) { return order(*edge); });
  const Edge* const worst =
      std::ssize(lines) < open ? nullptr : std::ranges::min(lines, {}, &Edge::value);
  // Marking these copies as proven hides them from PUCT.
  for (Edge* const line : lines) {
    if (line != worst) line->proof = Proof::draw();
  }
  const int chosen = select_puct(root(), edges, settings_.puct);
  if (&edges[chosen] != worst) return chosen;
  const auto visits = [](const Edge* line) { return line->visits + line->virtual_losses; };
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
  const auto unseen = std::ranges::find_if(
      edges, [](const Edge& edge) { return edge.visits + edge.virtual_losses == 0; });
  return unseen == edges.end() ? -1 : static_cast<int>(unseen - edges.begin());
}

bool Search::is_settled() {
  const Lock held = lock(graph_[root_]);
  if (focus_.lines > 1) return open_multipv_lines() == 0;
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
  return *std::ranges::max_element(edges, {}, MoveOrder(root_edges(), settings_, sample_seed_));
}

std::vector<const Edge*> Search::ranked_edges(std::size_t count) {
  std::vector<const Edge*> ranked;
  for (const Edge& edge : root_edges()) ranked.push_back(&edge);
  const auto lines = std::min<std::ptrdiff_t>(focus_.lines, std::ssize(ranked));
  std::ranges::stable_sort(
      ranked, std::greater(),
      [best = &best_edge(), order = MoveOrder(root_edges(), settings_, sample_seed_)](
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
