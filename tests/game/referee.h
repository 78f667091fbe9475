// The rules once more, point by point and with no regard for speed, to check Position against.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "game/position.h"

namespace tengen {

class Referee {
 public:
  explicit Referee(const Rules& rules)
      : rules_(rules),
        name_(to_string(rules).substr(0, to_string(rules).find(':'))),
        cells_(rules.area(), kEmpty) {}

  Color to_move() const { return to_move_; }
  Result result() const { return result_; }

  // With the forbidden ones.
  PointSet open_points() {
    PointSet open;
    for (int x = 0; x < rules_.width; ++x) {
      for (int y = 0; y < rules_.height; ++y) {
        if (holds(x, y, kEmpty) && (name_ != "connect4" || !holds(x, y - 1, kEmpty)))
          open.insert({x, y});
      }
    }
    return open;
  }

  void play(Point point) {
    const bool is_restricted = name_ == "renju" && to_move_ == Color::Black;
    const bool foul = is_restricted && is_forbidden(point.x(), point.y());
    cells_[rules_.cell(point)] = index_of(to_move_);
    const bool exact = name_ == "standard" || name_ == "caro" || is_restricted;
    if (++stones_ == rules_.area()) result_ = Result::Draw;
    for (const Step step : kSteps) {
      const std::set<int> row = run(point.x(), point.y(), step);
      const auto is_blocked = [&](int far) {
        return name_.starts_with("caro") &&
               holds(point.x() + far * step.x, point.y() + far * step.y, 1 - index_of(to_move_));
      };
      const bool wins = std::ssize(row) == rules_.row_length
                            ? !is_blocked(*row.begin() - 1) || !is_blocked(*row.rbegin() + 1)
                            : std::ssize(row) > rules_.row_length && !exact;
      if (wins) result_ = win_for(to_move_);
    }
    if (foul) result_ = Result::WhiteWins;
    if (--left_in_turn_ == 0) {
      to_move_ = opposite(to_move_);
      left_in_turn_ = rules_.stones_per_turn;
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  bool is_forbidden(int x, int y) {
    cell(x, y) = kBlack;
    bool overline = false;
    int fours = 0;
    int threes = 0;
    for (const Step step : kSteps) {
      overline = overline || run(x, y, step).size() > 5;
      fours += static_cast<int>(fours_through(x, y, step).size());
    }
    const bool five = makes_five(x, y);
    if (!five && !overline && fours < 2) {
      for (const Step step : kSteps) threes += has_real_three(x, y, step) ? 1 : 0;
    }
    cell(x, y) = kEmpty;
    return !five && (overline || fours >= 2 || threes >= 2);
  }

 private:
  struct Step {
    int x;
    int y;
  };
  static constexpr std::array<Step, 4> kSteps = {{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  static constexpr int kBlack = 0;
  static constexpr int kEmpty = 2;

  int& cell(int x, int y) { return cells_[y * rules_.width + x]; }
  bool holds(int x, int y, int what) { return rules_.contains(x, y) && cell(x, y) == what; }

  // The unbroken run through a stone, as distances from it.
  std::set<int> run(int x, int y, Step step) {
    std::set<int> distances = {0};
    for (const int way : {-1, 1}) {
      for (int far = way; holds(x + far * step.x, y + far * step.y, cell(x, y)); far += way)
        distances.insert(far);
    }
    return distances;
  }

  bool makes_five(int x, int y) {
    bool five = false;
    for (const Step step : kSteps) five = five || run(x, y, step).size() == 5;
    return five;
  }

  // Each set of four stones that one more turns into exactly five. `completions` counts the ways.
  std::set<std::set<int>> fours_through(int x, int y, Step step, int* completions = nullptr) {
    std::set<std::set<int>> fours;
    for (int far = -4; far <= 4; ++far) {
      if (!holds(x + far * step.x, y + far * step.y, kEmpty)) continue;
      cell(x + far * step.x, y + far * step.y) = kBlack;
      std::set<int> stones = run(x, y, step);
      cell(x + far * step.x, y + far * step.y) = kEmpty;
      if (stones.size() != 5 || stones.erase(far) == 0) continue;
      fours.insert(stones);
      if (completions != nullptr) ++*completions;
    }
    return fours;
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  bool has_real_three(int x, int y, Step step) {
    for (int far = -3; far <= 3; ++far) {
      const int next_x = x + far * step.x;
      const int next_y = y + far * step.y;
      if (!holds(next_x, next_y, kEmpty)) continue;
      cell(next_x, next_y) = kBlack;
      const std::set<int> stones = run(x, y, step);
      int completions = 0;
      const bool straight = stones.size() == 4 && stones.contains(far) &&
                            fours_through(x, y, step, &completions).size() == 1 && completions == 2;
      const bool five = makes_five(next_x, next_y);
      cell(next_x, next_y) = kEmpty;
      if (straight && !five && !is_forbidden(next_x, next_y)) return true;
    }
    return false;
  }

  Rules rules_;
  std::string name_;
  std::vector<int> cells_;
  Color to_move_ = Color::Black;
  int left_in_turn_ = 1;
  int stones_ = 0;
  Result result_ = Result::Unfinished;
};

}  // namespace tengen
