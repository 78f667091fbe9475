#include "search/classic/uct.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/mechanics.h"
#include "search/classic/turns.h"

namespace tengen {
namespace {

// UCB1's constant, for values from -1 to 1.
constexpr float kExploration = 1.0F;
constexpr std::uint32_t kVisitsBeforeExpansion = 2;
constexpr std::int64_t kMaxRollouts = std::int64_t{1} << 30;
constexpr int kSimulationsPerReport = 5000;
constexpr double kFirstStoneRolloutShare = 0.6;

// The empty points next to a stone, to be drawn at random.
class Frontier {
 public:
  explicit Frontier(const Position& position) : unlisted_(position.board().empty_points()) {
    for (const Point point : position.board().occupied().grown(1) & unlisted_) list(point);
  }

  void add_neighbours(Point stone) {
    for (int y = std::max(stone.y() - 1, 0); y <= std::min(stone.y() + 1, kMaxSide - 1); ++y) {
      for (int x = std::max(stone.x() - 1, 0); x <= stone.x() + 1; ++x) {
        if (unlisted_.contains({x, y})) list({x, y});
      }
    }
  }

  Point draw(const Position& position, Random& random) {
    while (!points_.empty()) {
      const Point point = std::exchange(points_[random.below(points_.size())], points_.back());
      points_.pop_back();
      if (position.board().is_empty(point) && !position.is_forbidden(point)) return point;
    }
    return position.legal_moves().first();
  }

 private:
  void list(Point point) {
    unlisted_.erase(point);
    points_.push_back(point);
  }

  PointSet unlisted_;
  InlineVector<Point, kMaxPoints> points_;
};

}  // namespace

Uct::Uct(Rollouts rollouts, std::size_t max_bytes) : rollouts_(rollouts) {
  nodes_.reserve(std::max<std::size_t>(max_bytes / sizeof(Node), kMaxPoints + 1));
}

Decision Uct::decide(const Position& position, const Limits& limits, const std::stop_token& stop) {
  const Budget whole_turn(limits, stop);
  Position current = position;
  Decision decision;
  bool is_forced = true;
  while (current.is_in_turn_of(position)) {
    const Budget budget =
        whole_turn.share(current.stones_left() == 2 ? kFirstStoneRolloutShare : 1);
    nodes_.assign(1, {});
    expand(nodes_[0], current);
    do {
      simulate(current);
      ++decision.nodes;
      if (on_progress && decision.turn.empty() && decision.nodes % kSimulationsPerReport == 0) {
        const std::vector<Candidate> so_far = candidates();
        on_progress({{so_far.front().move}, so_far.front().value, {}, decision.nodes, so_far});
      }
    } while (!budget.spent(decision.nodes) && decision.nodes < kMaxRollouts &&
             nodes_[0].child_count > 1);
    const std::vector<Candidate> ranked = candidates();
    if (decision.turn.empty()) decision.candidates = ranked;
    // A forced stone has had one rollout, so the next one's search says what the turn is worth.
    if (is_forced) decision.value = decision.candidates.front().value = ranked.front().value;
    is_forced = is_forced && nodes_[0].child_count == 1;
    decision.turn.push_back(ranked.front().move);
    current.play(ranked.front().move);
  }
  if (is_forced) decision.stopped_by = Ending::Proof;
  return decision;
}

void Uct::simulate(Position position) {
  const int first_move = position.move_count();
  InlineVector<Node*, kMostMoves> path;
  for (Node* node = nodes_.data(); !position.is_over();) {
    if (node->child_count == 0 && node->visits >= kVisitsBeforeExpansion) expand(*node, position);
    if (node->child_count == 0) break;
    node = &select(*node);
    path.push_back(node);
    position.play(node->move);
  }
  roll_out(position);
  ++nodes_[0].visits;
  for (int depth = 0; depth < path.size(); ++depth) {
    ++path[depth]->visits;
    path[depth]->lead += value_for(position.mover_of(first_move + depth), position.result());
  }
}

void Uct::expand(Node& node, const Position& position) {
  if (nodes_.size() + kMaxPoints > nodes_.capacity()) return;
  const PointSet moves = moves_near_stones(
      position, rollouts_ == Rollouts::Patterns ? assess(position)
                                                : Assessment{Proof(), position.legal_moves()});
  node.first_child = static_cast<std::uint32_t>(nodes_.size());
  for (const Point move : moves) {
    nodes_.push_back({move});
    // The children are shuffled, so that the order of first visits favours no side of the board.
    std::swap(nodes_.back(), nodes_[node.first_child + random_.below(++node.child_count)]);
  }
}

Uct::Node& Uct::select(const Node& node) {
  const float log_visits = std::log(static_cast<float>(node.visits + 1));
  Node* best = &nodes_[node.first_child];
  float best_bound = -1;
  for (Node& child : children(node)) {
    if (child.visits == 0) return child;
    const float bound =
        child.value() + kExploration * std::sqrt(log_visits / static_cast<float>(child.visits));
    if (bound > best_bound) std::tie(best, best_bound) = std::pair(&child, bound);
  }
  return *best;
}

void Uct::roll_out(Position& position) {
  const auto any_of = [&](const PointSet& moves) { return moves.nth(random_.below(moves.size())); };
  const auto likely_moves = [&] {
    return position.rules().has_mechanics() ? playout_moves(position) : assess(position).moves;
  };
  while (!position.is_over() && !position.rules().is_free())
    position.play(
        any_of(rollouts_ == Rollouts::Patterns ? likely_moves() : position.legal_moves()));
  if (position.is_over()) return;
  Frontier frontier(position);
  while (!position.is_over()) {
    Point move;
    if (rollouts_ == Rollouts::Patterns) {
      const Assessment assessment = assess(position);
      if (assessment.forced || assessment.proof.is_known()) move = any_of(assessment.moves);
    }
    if (!move) move = frontier.draw(position, random_);
    position.play(move);
    frontier.add_neighbours(move);
  }
}

std::vector<Candidate> Uct::candidates() {
  std::vector<Candidate> ranked;
  for (const Node& child : children(nodes_[0])) {
    Candidate candidate{child.move, child.visits, 1 / static_cast<float>(nodes_[0].child_count),
                        child.value()};
    for (const Node* node = &child;;
         node = &*std::ranges::max_element(children(*node), {}, &Node::visits)) {
      candidate.line.push_back(node->move);
      if (node->child_count == 0) break;
    }
    ranked.push_back(std::move(candidate));
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const Candidate& candidate) {
    return std::pair(candidate.visits, candidate.value);
  });
  return ranked;
}

}  // namespace tengen
