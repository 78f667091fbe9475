#include "search/tactics/vcf_solver.h"

#include <algorithm>

#include "search/tactics/falling.h"

namespace tengen {
namespace {

constexpr std::size_t kMaxFailures = std::size_t{1} << 16;
constexpr int kFoursPerClockReading = 64;
// A quick search that has not won by now is usually lost among fours that lead nowhere.
constexpr int kMaxQuickNodes = 5000;

}  // namespace

Proof VcfSolver::find(const Board& board, Color attacker, const Effort& effort) {
  attacker_ = attacker;
  effort_ = effort;
  nodes_left_ = effort.nodes;
  ++call_;
  failure_filter_ = 0;
  failure_mask_ = std::min(std::bit_ceil(2 * std::size_t(effort.nodes)), kMaxFailures) - 1;
  if (failures_.size() <= failure_mask_) failures_.resize(failure_mask_ + 1);
  line_.clear();

  steps_.clear();
  // Where stones fall, the list of fours itself sees to the opponent's threats.
  const Threat faced = board.rules().stones_fall ? Threat() : threat_of(board, opposite(attacker));
  if (faced.is_unstoppable()) return {};
  Board scratch = board;
  if (!attack(scratch, faced, effort.most_fours)) return {};
  for (const Step* step = &steps_.back();;) {
    line_.push_back(step->four);
    if (step->fours == 1) break;
    const bool by_first = steps_[step->next[0]].fours + 1 == step->fours;
    line_.push_back(by_first ? step->threat.blocks.first : step->threat.blocks.second);
    step = &steps_[step->next[by_first ? 0 : 1]];
  }
  return Proof::win(static_cast<int>(line_.size()) + 2);
}

Proof VcfSolver::find_shortest(const Board& board, Color attacker, int nodes,
                               const Budget* budget) {
  Proof best =
      find(board, attacker, {std::min(nodes / 2, kMaxQuickNodes), false, kMaxPoints, budget});
  if (!best.is_win()) best = find(board, attacker, {nodes / 2, true, kMaxPoints, budget});
  std::vector<Point> best_line = line_;
  for (int left = std::min(nodes / 2, kMaxQuickNodes); best.is_win() && best.stones() > 3;
       left = nodes_left_) {
    const Proof shorter = find(board, attacker, {left, true, best.stones() / 2 - 1, budget});
    if (!shorter.is_win()) break;
    best = shorter;
    best_line = line_;
  }
  line_ = std::move(best_line);
  return best;
}

bool VcfSolver::replay(Board& board, const Step& step, Point defence) {
  if (defence == step.four || !board.is_empty(step.four) || step.threat.blocks.has(defence))
    return false;
  const Color defender = opposite(attacker_);
  board.put(defence, defender);
  bool wins = !board.completes_row(defence, defender) &&
              threat_through(board, defence, defender).is_met_by(step.four);
  if (wins && step.fours == 1) {
    ++total_nodes_;
    Fours fours;
    NearRows(board, attacker_).list_fours(fours);
    const Four* const last = std::ranges::find(fours, step.four, &Four::move);
    wins = last != fours.end() && cannot_be_blocked(board, attacker_, *last);
  } else if (wins) {
    const auto [block, other_block] = step.threat.blocks;
    // Unless ends block, a four stays what it was while its block's point is empty.
    wins = board.rules().ends_block
               ? threat_through(board, step.four, attacker_) == step.threat
               : board.is_empty(block) && !board.is_forbidden(step.four, attacker_);
    board.put(step.four, attacker_);
    wins = wins && replay(board, steps_[step.next[0]], block) &&
           (!other_block || replay(board, steps_[step.next[1]], other_block));
    board.remove(step.four, attacker_);
  }
  board.remove(defence, defender);
  return wins;
}

// On success the last of steps_ is the way to win.
bool VcfSolver::attack(Board& board, const Threat& faced, int fours_left) {
  Failure& failure = failures_[board.hash() & failure_mask_];
  const std::uint64_t filter_bit = std::uint64_t{1} << (board.hash() >> 58);
  if ((failure_filter_ & filter_bit) != 0 && failure.hash == board.hash() &&
      failure.call == call_ && failure.fours_left >= fours_left) {
    return false;
  }
  if (nodes_left_ % kFoursPerClockReading == 0 && effort_.budget != nullptr &&
      effort_.budget->out_of_time()) {
    nodes_left_ = 0;
  }
  if (nodes_left_ <= 0) return false;
  --nodes_left_;
  ++total_nodes_;

  const bool falls = board.rules().stones_fall;
  Fours fours;
  falls ? list_falling_fours(board, attacker_, fours)
        : NearRows(board, attacker_).list_fours(fours);
  struct Ranked {
    int follow_ups;
    int index;
  };
  InlineVector<Ranked, kMaxPoints> order;
  for (int index = 0; index < fours.size(); ++index) {
    const Four& four = fours[index];
    if (!faced.is_met_by(four.move)) continue;
    if (cannot_be_blocked(board, attacker_, four)) {
      steps_.push_back({four.move});
      return true;
    }
    if (fours_left == 1) continue;
    const int promise = follow_ups(board, four);
    if (promise > 0 || effort_.thorough || falls) order.push_back({promise, index});
  }
  std::ranges::sort(order, [](const Ranked& left, const Ranked& right) {
    return std::pair(right.follow_ups, left.index) < std::pair(left.follow_ups, right.index);
  });
  for (const Ranked& ranked : order) {
    if (try_four(board, fours[ranked.index], fours_left)) return true;
  }
  failure_filter_ |= filter_bit;
  failure = {board.hash(), call_, fours_left > kMaxPoints / 2 ? kMaxPoints : fours_left};
  return false;
}

bool VcfSolver::try_four(Board& board, const Four& four, int fours_left) {
  if (board.is_forbidden(four.move, attacker_)) return false;
  const Color defender = opposite(attacker_);
  const std::size_t earlier_steps = steps_.size();
  Step step{four.move, threat_of(board, attacker_, four)};
  const auto wins_after = [&](Point block, int& next) {
    board.put(block, defender);
    const Threat faced =
        board.rules().stones_fall ? Threat() : threat_through(board, block, defender);
    const bool won = !faced.is_unstoppable() && attack(board, faced, fours_left - 1);
    board.remove(block, defender);
    next = static_cast<int>(steps_.size()) - 1;
    if (won) step.fours = std::max(step.fours, steps_.back().fours + 1);
    return won;
  };
  const auto [block, other_block] = step.threat.blocks;
  if (!block) return false;
  board.put(four.move, attacker_);
  const bool wins =
      wins_after(block, step.next[0]) && (!other_block || wins_after(other_block, step.next[1]));
  board.remove(four.move, attacker_);
  wins ? steps_.push_back(step) : steps_.resize(earlier_steps);
  return wins;
}

// The number of windows that `four` brings down to two gaps and its block leaves alone.
int VcfSolver::follow_ups(const Board& board, const Four& four) const {
  const auto numbers = [](Point point) {
    return lanes_through(point, [](Line line) { return line.number; });
  };
  const auto has_block = std::bit_cast<LineLanes>(numbers(four.move) == numbers(four.completion));
  LineViews views = board.views_with_stone(four.move, attacker_);
  views.empty &= ~(point_lanes(four.completion) & has_block);
  return count_bits(views.windows<2>()[2] & views.covering_point(point_lanes(four.move)));
}

}  // namespace tengen
