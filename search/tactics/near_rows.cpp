#include "search/tactics/near_rows.h"

#include <algorithm>

#include "game/renju.h"

namespace tengen {

NearRows::NearRows(const Board& board, Color color) {
  // Most crowded lines are blocked. They are sorted out first, without a branch for each.
  struct LiveLine {
    Line line;
    std::array<LineBits, 3> windows;
  };
  InlineVector<LiveLine, kDirections * kLinesPerDirection + 1> live;
  board.for_each_crowded_line(color, [&](Line line) {
    const auto windows = board.view(line, color).windows<2>();
    live.push_back_if((windows[1] | windows[2]) != 0, {line, windows});
  });
  for (const LiveLine& each : live) {
    const Line line = each.line;
    const auto& windows = each.windows;
    const LineView view = board.view(line, color);
    for_each_bit(windows[1], [&](int start) {
      const Point point = line.point_at(std::countr_zero(view.gaps_at(start)));
      if (std::ranges::find(completions, point) == completions.end()) completions.push_back(point);
    });
    for_each_bit(windows[2], [&](int start) {
      const LineBits gaps = view.gaps_at(start);
      pairs.push_back(
          {line.point_at(std::countr_zero(gaps)), line.point_at(31 - std::countl_zero(gaps))});
    });
  }
}

void NearRows::list_fours(Fours& fours) const {
  const auto add = [&](Point move, Point completion) {
    Four* const known = std::ranges::find(fours, move, &Four::move);
    if (known == fours.end()) {
      fours.push_back({move, completion, Point()});
    } else if (known->completion != completion) {
      known->second_completion = completion;
    }
  };
  for (const GapPair& pair : pairs) {
    add(pair.first, pair.second);
    add(pair.second, pair.first);
  }
}

bool cannot_be_blocked(Board& board, Color color, const Four& four) {
  const Rules& rules = board.rules();
  if (four.second_completion) {
    return !rules.has_forbidden_points(color) || !renju::is_forbidden(board, four.move);
  }
  if (!rules.has_forbidden_points(opposite(color))) return false;
  board.put(four.move, color);
  const bool block_is_forbidden = renju::is_forbidden(board, four.completion);
  board.remove(four.move, color);
  return block_is_forbidden;
}

}  // namespace tengen
