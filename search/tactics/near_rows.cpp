#include "search/tactics/near_rows.h"

#include <algorithm>

namespace tengen {

namespace {

// Adds the rows of one line to `threat`.
void add_threats(Line line, const LineView& view, Threat& threat) {
  if (std::popcount(view.own) < view.length - 1) return;
  for_each_bit(view.windows<1>()[1], [&](int start) {
    GapPair blocks;
    for (const LineBits bit : {view.gaps_at(start), view.weak_end(start)}) {
      if (bit == 0) continue;
      const Point block = line.point_at(std::countr_zero(bit));
      if (threat.is_met_by(block)) (blocks.first ? blocks.second : blocks.first) = block;
    }
    threat = {true, blocks};
  });
}

}  // namespace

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

Threat threat_of(const Board& board, Color color) {
  Threat threat;
  board.for_each_crowded_line(
      color, [&](Line line) { add_threats(line, board.view(line, color), threat); });
  return threat;
}

Threat threat_through(const Board& board, Point point, Color color) {
  Threat threat;
  if (count_bits(board.views_with_stone(point, color).windows<1>()[1]) == 0) return threat;
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(point, direction);
    add_threats(line, board.view(line, color).with_stone(line.bit_of(point)), threat);
  }
  return threat;
}

bool cannot_be_blocked(Board& board, Color color, const Four& four) {
  if (four.second_completion)
    return threat_of(board, color, four).is_unstoppable() && !board.is_forbidden(four.move, color);
  if (!board.rules().has_forbidden_points(opposite(color))) return false;
  board.put(four.move, color);
  const bool block_is_forbidden = board.is_forbidden(four.completion, opposite(color));
  board.remove(four.move, color);
  return block_is_forbidden;
}

}  // namespace tengen
