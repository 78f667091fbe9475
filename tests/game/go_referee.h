// Go by the letter of its rules, slowly.
#pragma once

#include <set>

#include "tests/helpers/helpers.h"

namespace tengen {

class GoReferee {
 public:
  explicit GoReferee(const Rules& rules)
      : rules_(rules), cells_(rules.area(), '.'), seen_{cells_} {}

  // The board after the move, or nothing if it is illegal.
  std::optional<std::string> after_stone(Point move, Color mover) const {
    std::string cells = cells_;
    if (cells[rules_.cell(move)] != '.') return std::nullopt;
    cells[rules_.cell(move)] = "XO"[index_of(mover)];
    std::string cleared = cells;
    for (const int cell : neighbours(rules_.cell(move))) {
      if (cells[cell] != "OX"[index_of(mover)] || reaches(cells, cell, '.')) continue;
      for (const int stone : region(cells, cell)) cleared[stone] = '.';
    }
    if (!reaches(cleared, rules_.cell(move), '.') || seen_.contains(cleared)) return std::nullopt;
    return cleared;
  }
  void play(Point move, Color mover) {
    if (move != kPassMove) seen_.insert(cells_ = after_stone(move, mover).value_or(""));
  }

  const std::string& cells() const { return cells_; }
  float black_lead() const {
    int lead = 0;
    for (int cell = 0; cell < rules_.area(); ++cell) {
      const auto owns = [&](char sign) {
        return cells_[cell] == sign || (cells_[cell] == '.' && reaches(cells_, cell, sign));
      };
      lead += static_cast<int>(owns('X')) - static_cast<int>(owns('O'));
    }
    return static_cast<float>(lead) - rules_.komi;
  }

 private:
  std::vector<int> neighbours(int cell) const {
    std::vector<int> found;
    const int x = cell % rules_.width;
    const int y = cell / rules_.width;
    for (const auto& [across, up] : {std::pair(x + 1, y), {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
      if (rules_.contains(across, up)) found.push_back(up * rules_.width + across);
    }
    return found;
  }
  std::vector<int> region(const std::string& cells, int start) const {
    std::vector<int> found = {start};
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const int cell : neighbours(found[next])) {
        if (cells[cell] == cells[start] && std::ranges::count(found, cell) == 0)
          found.push_back(cell);
      }
    }
    return found;
  }
  bool reaches(const std::string& cells, int start, char sign) const {
    return std::ranges::any_of(region(cells, start), [&](int member) {
      return std::ranges::any_of(neighbours(member), [&](int cell) { return cells[cell] == sign; });
    });
  }

  Rules rules_;
  std::string cells_;
  std::set<std::string> seen_;
};

}  // namespace tengen
