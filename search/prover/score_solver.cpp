#include "search/prover/score_solver.h"

#include <algorithm>

#include "game/mechanics.h"

namespace tengen {
namespace {

// With fewer empty points, neither the table nor sorting saves as much as it costs.
constexpr int kFewestEmptyToSort = 6;
constexpr int kScoreNodesPerClockReading = 4096;
// This many of its nodes take about as long as one of the prover's.
constexpr int kScoreNodesPerNode = 40;

bool is_corner(Point point, const Rules& rules) {
  return (point.x() == 0 || point.x() == rules.width - 1) &&
         (point.y() == 0 || point.y() == rules.height - 1);
}

}  // namespace

bool ScoreSolver::suits(const Rules& rules) {
  return rules.has_mechanics() && rules.mechanics->traits.fills_board;
}

ScoreSolver::ScoreSolver(std::size_t bytes) : table_(bytes / sizeof(Entry)) {}

ScoreSolver::Moves ScoreSolver::ordered_moves(Point first) {
  InlineVector<int, kMaxPoints> ranks;
  for (const Point move : position_.legal_moves()) {
    position_.play(move);
    int cost = is_corner(move, position_.rules()) ? 0 : 1;
    for (const Point reply : position_.state().legal)
      cost += is_corner(reply, position_.rules()) ? 4 : 2;
    position_.undo();
    ranks.push_back((move == first ? 0 : 1 + cost) * Point::kSlots + move.slot());
  }
  std::ranges::sort(ranks);
  Moves moves;
  for (const int rank : ranks) moves.push_back(Point::from_slot(rank % Point::kSlots));
  return moves;
}

int ScoreSolver::test_move(Point move, int target) {
  position_.play(move);
  const int score = -test(1 - target);
  position_.undo();
  return score;
}

int ScoreSolver::test(int target) {
  if (++nodes_ % kScoreNodesPerClockReading == 0 && budget_ != nullptr)
    is_spent_ = budget_->spent((nodes_ - first_node_) / kScoreNodesPerNode);
  if (position_.is_over()) {
    const auto lead = static_cast<int>(position_.rules().mechanics->lead(position_).value_or(0));
    return position_.to_move() == Color::Black ? lead : -lead;
  }
  const auto area = static_cast<std::int16_t>(position_.rules().area());
  int best = -area - 1;
  if (position_.board().empty_points().size() < kFewestEmptyToSort) {
    for (const Point move : position_.legal_moves()) {
      best = std::max(best, test_move(move, target));
      if (best >= target) break;
    }
    return best;
  }
  Entry entry = entry_of(position_.hash());
  if (entry.hash != position_.hash())
    entry = {position_.hash(), static_cast<std::int16_t>(-area), area, {}};
  if (entry.least >= target) return entry.least;
  if (entry.most < target) return entry.most;
  for (const Point move : ordered_moves(entry.best)) {
    best = std::max(best, test_move(move, target));
    if (is_spent_) return 0;
    if (best < target) continue;
    entry.best = move;
    break;
  }
  (best >= target ? entry.least : entry.most) = static_cast<std::int16_t>(best);
  entry_of(entry.hash) = entry;
  return best;
}

// Each side plays a move that reaches its target, if it has one. The search has shown that it does.
std::vector<Point> ScoreSolver::line_reaching(int target) {
  budget_ = nullptr;
  is_spent_ = false;
  const int first = position_.move_count();
  for (; !position_.is_over(); target = -target) {
    const Entry& entry = entry_of(position_.hash());
    const Moves moves = ordered_moves(entry.hash == position_.hash() ? entry.best : Point());
    const Point* const found =
        std::ranges::find_if(moves, [&](Point move) { return test_move(move, target) >= target; });
    position_.play(found != moves.end() ? *found : moves[0]);
  }
  return position_.move_list(first);
}

ScoreSolver::Finding ScoreSolver::solve(const Position& position, bool wants_score,
                                        const Budget& budget) {
  position_ = position;
  budget_ = &budget;
  first_node_ = nodes_;
  is_spent_ = false;
  int least = -position.rules().area();
  int most = position.rules().area();
  const auto has_result = [&] { return least > 0 || most < 0 || least == most; };
  for (int target = 1; wants_score ? least < most : !has_result();) {
    const int bound = test(target);
    if (is_spent_) break;
    (bound >= target ? least : most) = bound;
    target = bound >= target ? bound + 1 : bound;
  }
  if (!has_result()) return {};
  if (least == most) return {line_reaching(least), least};
  return {line_reaching(least > 0 ? least : most), std::nullopt};
}

}  // namespace tengen
