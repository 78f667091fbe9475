#include "search/tactics/assess.h"

#include <algorithm>

#include "search/tactics/blocked_ends.h"
#include "search/tactics/falling.h"
#include "search/tactics/near_rows.h"

namespace tengen {
namespace {

PointSet allowed_among(const Position& position, PointSet points) {
  if (!position.rules().has_forbidden_points(position.to_move())) return points;
  for (const Point point : PointSet(points)) {
    if (position.is_forbidden(point)) points.erase(point);
  }
  return points;
}

Assessment lost(const Position& position, int stones, const PointSet& blocks) {
  const PointSet allowed = allowed_among(position, blocks);
  return {Proof::loss(stones), allowed.empty() ? position.legal_moves() : allowed, true};
}

// The side to move has no completion and faces none.
Assessment assess_open_threes(const Position& position, const NearRows& own,
                              const NearRows& theirs) {
  const Board& board = position.board();
  Fours own_fours;
  own.list_fours(own_fours);
  PointSet counter_fours;
  for (const Four& four : own_fours) {
    if (four.second_completion && !position.is_forbidden(four.move))
      return {Proof::win(3), PointSet::of(four.move)};
    counter_fours.insert(four.move);
  }

  // Each point that would give the opponent two completions must be taken or lose one of them.
  Fours their_fours;
  theirs.list_fours(their_fours);
  const bool they_are_restricted = board.rules().has_forbidden_points(opposite(position.to_move()));
  PointSet stops_all = board.empty_points();
  PointSet stops_some;
  for (const Four& four : their_fours) {
    if (!four.second_completion) continue;
    if (they_are_restricted && board.rules().fouls->looks_forbidden(board, four.move)) continue;
    const PointSet stops =
        PointSet::of(std::array{four.move, four.completion, four.second_completion});
    stops_all = stops_all & stops;
    stops_some = stops_some | stops;
  }
  if (stops_some.empty()) return {Proof(), position.legal_moves(), false, !own_fours.empty()};
  const PointSet answers = allowed_among(position, stops_all | counter_fours);
  if (answers.empty()) return lost(position, 4, stops_some);
  return {Proof(), answers, true, !own_fours.empty()};
}

Assessment assess_single_stone(const Position& position, const NearRows& own,
                               const NearRows& theirs) {
  if (theirs.completions.empty()) return assess_open_threes(position, own, theirs);
  const PointSet blocks = PointSet::of(theirs.completions);
  if (theirs.completions.size() > 1 || position.is_forbidden(theirs.completions[0])) {
    return lost(position, 2, blocks);
  }
  return {Proof(), blocks, true, !own.pairs.empty()};
}

// Whether stones on `first` and `second` (which may be no point) spoil all of `rows`.
bool blocks_all(const NearRows& rows, Point first, Point second) {
  const GapPair stones{first, second};
  return std::ranges::all_of(rows.completions, [&](Point point) { return stones.has(point); }) &&
         std::ranges::all_of(
             rows.pairs, [&](const GapPair& gaps) { return gaps.has(first) || gaps.has(second); });
}

// With two stones a turn, every row that is one or two short is a threat.
Assessment assess_two_stones(const Position& position, const NearRows& own,
                             const NearRows& theirs) {
  const int stones = position.stones_left();
  if (stones == 2 && !own.pairs.empty()) return {Proof::win(2), PointSet::of(own.pairs[0].first)};
  PointSet gaps = PointSet::of(theirs.completions);
  for (const GapPair& pair : theirs.pairs) {
    gaps.insert(pair.first);
    gaps.insert(pair.second);
  }
  if (gaps.empty()) return {Proof(), position.legal_moves()};

  PointSet answers;
  for (const Point first : gaps) {
    if (blocks_all(theirs, first, Point())) answers.insert(first);
  }
  // One stone is enough, so the other is free; it may as well come second.
  if (stones == 2 && !answers.empty()) return {Proof(), gaps};
  if (stones == 2) {
    for (const Point first : gaps) {
      for (const Point second : gaps) {
        if (blocks_all(theirs, first, second)) answers.insert(first);
      }
    }
  }
  if (answers.empty()) return lost(position, stones + 2, gaps);
  return {Proof(), answers, true};
}

}  // namespace

Assessment assess(const Position& position) {
  const Rules& rules = position.rules();
  if (rules.stones_fall) return assess_falling(position.board(), position.to_move());
  if (!rules.is_free()) return {Proof(), position.legal_moves()};
  const NearRows own(position.board(), position.to_move());
  if (!own.completions.empty()) return {Proof::win(1), PointSet::of(own.completions)};
  const NearRows theirs(position.board(), opposite(position.to_move()));
  if (rules.ends_block) return assess_with_blocked_ends(position, own, theirs);
  return rules.stones_per_turn == 1 ? assess_single_stone(position, own, theirs)
                                    : assess_two_stones(position, own, theirs);
}

bool passing_may_help(const Position& position) {
  constexpr int kFewEmptyPoints = 32;
  return position.rules().fouls != nullptr &&
         position.board().empty_points().size() <= kFewEmptyPoints;
}

void play_out_assessed(Position& position) {
  while (!position.is_over()) position.play(assess(position).moves.first());
}

}  // namespace tengen
