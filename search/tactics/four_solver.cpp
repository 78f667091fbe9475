#include "search/tactics/four_solver.h"

#include <algorithm>

#include "game/renju.h"

namespace tengen {
namespace {

constexpr std::size_t kMostFailures = std::size_t{1} << 16;
constexpr int kFoursPerClockReading = 64;
// A quick search that has not won by now is usually lost among fours that lead nowhere.
constexpr int kMostQuickNodes = 5000;

// The completions that `color`'s stone on `point` has made: how many, and one of them.
std::pair<int, Point> completions_through(const Board& board, Point point, Color color) {
  int count = 0;
  Point completion;
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(point, direction);
    const LineView view = board.view(line, color);
    if (std::popcount(view.own) < view.length - 1) continue;
    for_each_bit(view.gaps_in(view.windows<1>()[1]), [&](int bit) {
      ++count;
      completion = line.point_at(bit);
    });
  }
  return {count, completion};
}

}  // namespace

Proof FourSolver::find(const Board& board, Color attacker, const Effort& effort) {
  attacker_ = attacker;
  effort_ = effort;
  nodes_left_ = effort.nodes;
  ++call_;
  failure_mask_ = std::min(std::bit_ceil(2 * std::size_t(effort.nodes)), kMostFailures) - 1;
  if (failures_.size() <= failure_mask_) failures_.resize(failure_mask_ + 1);
  line_.clear();

  const NearRows theirs(board, opposite(attacker));
  if (theirs.completions.size() > 1) return {};
  Board scratch = board;
  const Point must_block = theirs.completions.empty() ? Point() : theirs.completions[0];
  if (!attack(scratch, must_block, effort.most_fours)) return {};
  std::ranges::reverse(line_);
  return Proof::win(static_cast<int>(line_.size()) + 2);
}

Proof FourSolver::find_shortest(const Board& board, Color attacker, int nodes,
                                const Budget* budget) {
  Proof best =
      find(board, attacker, {std::min(nodes / 2, kMostQuickNodes), false, kMaxPoints, budget});
  if (!best.is_win()) best = find(board, attacker, {nodes / 2, true, kMaxPoints, budget});
  std::vector<Point> best_line = line_;
  for (int left = std::min(nodes / 2, kMostQuickNodes); best.is_win() && best.stones() > 3;
       left = nodes_left_) {
    const Proof shorter = find(board, attacker, {left, true, best.stones() / 2 - 1, budget});
    if (!shorter.is_win()) break;
    best = shorter;
    best_line = line_;
  }
  line_ = std::move(best_line);
  return best;
}

bool FourSolver::still_wins(Board& board, Color attacker, std::span<const Point> line,
                            Point defence) {
  if (std::ranges::find(line, defence) != line.end()) return false;
  const Color defender = opposite(attacker);
  board.put(defence, defender);
  const auto [counter_threats, must_block] = completions_through(board, defence, defender);
  // A four stays one while its own point and its block's are empty.
  bool wins = !board.completes_row(defence, defender) && counter_threats < 2 &&
              (!must_block || must_block == line[0]);
  if (wins && line.size() == 1) {
    ++total_nodes_;
    Fours fours;
    NearRows(board, attacker).list_fours(fours);
    const Four* const last = std::ranges::find(fours, line[0], &Four::move);
    wins = last != fours.end() && cannot_be_blocked(board, attacker, *last);
  } else if (wins) {
    wins = !board.rules().has_forbidden_points(attacker) || !renju::is_forbidden(board, line[0]);
    board.put(line[0], attacker);
    wins = wins && still_wins(board, attacker, line.subspan(2), line[1]);
    board.remove(line[0], attacker);
  }
  board.remove(defence, defender);
  return wins;
}

// On success the line is left in line_, last stone first.
bool FourSolver::attack(Board& board, Point must_block, int fours_left) {
  Failure& failure = failures_[board.hash() & failure_mask_];
  if (failure.hash == board.hash() && failure.call == call_ && failure.fours_left >= fours_left) {
    return false;
  }
  if (nodes_left_ % kFoursPerClockReading == 0 && effort_.budget != nullptr &&
      effort_.budget->out_of_time()) {
    nodes_left_ = 0;
  }
  if (nodes_left_ <= 0) return false;
  --nodes_left_;
  ++total_nodes_;

  Fours fours;
  NearRows(board, attacker_).list_fours(fours);
  struct Ranked {
    int follow_ups;
    int index;
  };
  InlineVector<Ranked, kMaxPoints> order;
  for (int index = 0; index < fours.size(); ++index) {
    const Four& four = fours[index];
    if (must_block && four.move != must_block) continue;
    if (cannot_be_blocked(board, attacker_, four)) {
      line_.push_back(four.move);
      return true;
    }
    if (fours_left == 1) continue;
    const int promise = follow_ups(board, four);
    if (promise > 0 || effort_.thorough) order.push_back({promise, index});
  }
  std::ranges::sort(order, [](const Ranked& left, const Ranked& right) {
    return std::pair(right.follow_ups, left.index) < std::pair(left.follow_ups, right.index);
  });
  for (const Ranked& ranked : order) {
    if (try_four(board, fours[ranked.index], fours_left)) return true;
  }
  failure = {board.hash(), call_, fours_left > kMaxPoints / 2 ? kMaxPoints : fours_left};
  return false;
}

bool FourSolver::try_four(Board& board, const Four& four, int fours_left) {
  if (board.rules().has_forbidden_points(attacker_) && renju::is_forbidden(board, four.move)) {
    return false;
  }
  const Color defender = opposite(attacker_);
  board.put(four.move, attacker_);
  board.put(four.completion, defender);
  const auto [counter_threats, must_block] = completions_through(board, four.completion, defender);
  const bool wins = counter_threats < 2 && attack(board, must_block, fours_left - 1);
  board.remove(four.completion, defender);
  board.remove(four.move, attacker_);
  if (wins) line_.insert(line_.end(), {four.completion, four.move});
  return wins;
}

// The number of windows that `four` brings down to two gaps and its block leaves alone.
int FourSolver::follow_ups(const Board& board, const Four& four) const {
  int count = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(four.move, direction);
    const int bit = line.bit_of(four.move);
    LineView view = board.view(line, attacker_).with_stone(bit);
    if (std::popcount(view.own) < view.length - 2) continue;
    if (Line::through(four.completion, direction).number == line.number) {
      view.empty &= ~(LineBits{1} << line.bit_of(four.completion));
    }
    count += std::popcount(view.windows<2>()[2] & view.covering(bit));
  }
  return count;
}

}  // namespace tengen
