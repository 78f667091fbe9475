// Othello. A disc must flip a line of the opponent's, and a side that cannot do that passes. When
// neither can move, the side with more discs wins, and the empty squares count for it.
#include <algorithm>

#include "game/games/games.h"
#include "game/mechanics.h"
#include "support/error.h"

namespace tengen {
namespace {

// A bitboard has a byte for each row.
using Discs = std::uint64_t;
constexpr int kOthelloSide = 8;

Discs discs_of(const PointSet& points) {
  Discs discs = 0;
  for (int y = 0; y < kOthelloSide; ++y) discs |= Discs{points.row(y)} << y * kOthelloSide;
  return discs;
}

PointSet squares_of(Discs discs) {
  PointSet points;
  for (int y = 0; y < kOthelloSide; ++y) points.add_row(y, discs >> y * kOthelloSide & 0xFF);
  return points;
}

// For each of the eight directions, calls `visit` with the opponent's discs that lie in an unbroken
// line from one of `starts`, and with the squares one step on from those.
template <class Visit>
void for_each_run(Discs starts, Discs opponent, Visit visit) {
  constexpr Discs kInnerColumns = 0x7E7E'7E7E'7E7E'7E7E;
#pragma GCC unroll 4
  for (const int step : {1, kOthelloSide - 1, kOthelloSide, kOthelloSide + 1}) {
    // No disc in an outer column is flipped sideways, so no line wraps round.
    const Discs passable = step == kOthelloSide ? opponent : opponent & kInnerColumns;
    Discs up = starts << step & passable;
    Discs down = starts >> step & passable;
    for (int length = 1; length < kOthelloSide - 2; ++length) {
      up |= up << step & passable;
      down |= down >> step & passable;
    }
    visit(up, up << step);
    visit(down, down >> step);
  }
}

Discs moves_of(Discs own, Discs opponent, Discs empty) {
  Discs ends = 0;
  for_each_run(own, opponent, [&](Discs /*run*/, Discs next) { ends |= next; });
  return ends & empty;
}

class Othello final : public Mechanics {
 public:
  // The start keeps the half turn and the two diagonal mirrors.
  Othello()
      : Mechanics({.symmetries = 0b1001'1001, .sides_are_alike = true, .fills_board = true}) {}

  GameState start(const Rules& rules) const override {
    const int half = rules.width / 2;
    return {{PointSet::of(std::array{Point(half - 1, half), Point(half, half - 1)}),
             PointSet::of(std::array{Point(half - 1, half - 1), Point(half, half)})}};
  }

  void apply(const Rules& /*rules*/, Point move, GameState& state) const override {
    PointSet& own = state.stones[index_of(state.to_move)];
    state.to_move = opposite(state.to_move);
    PointSet& opponent = state.stones[index_of(state.to_move)];
    if (move == kPassMove) return;
    const Discs placed = Discs{1} << (move.y() * kOthelloSide + move.x());
    const Discs anchors = discs_of(own);
    Discs gained = placed;
    for_each_run(placed, discs_of(opponent),
                 [&](Discs run, Discs next) { gained |= (next & anchors) != 0 ? run : 0; });
    own = own | squares_of(gained);
    opponent = opponent - own;
  }

  PointSet legal_moves(const Position& position) const override {
    const auto [own, opponent, empty] = bitboards(position);
    if (const Discs moves = moves_of(own, opponent, empty); moves != 0) return squares_of(moves);
    return moves_of(opponent, own, empty) != 0 ? PointSet::of(kPassMove) : PointSet();
  }

  void check_size(int width, int height) const override {
    if (width != height || width % 2 != 0 || width > kOthelloSide)
      throw InputError("Othello is played on 4x4, 6x6 or 8x8, not {}x{}", width, height);
  }
  void check_setup(const Board& /*board*/) const override {}

  std::optional<float> lead(const Position& position) const override {
    const Board& board = position.board();
    const int lead = board.stones(Color::Black).size() - board.stones(Color::White).size();
    return static_cast<float>(lead + std::clamp(lead, -1, 1) * board.empty_points().size());
  }

  // The plane has the moves that the opponent would have.
  void fill_planes(const Position& position, std::span<PointSet> planes) const override {
    const auto [own, opponent, empty] = bitboards(position);
    planes[0] = squares_of(moves_of(opponent, own, empty));
  }

  std::string tally(const Position& position) const override {
    return fmt::format("Discs: Black {}, White {}.", position.board().stones(Color::Black).size(),
                       position.board().stones(Color::White).size());
  }
  std::string why_illegal(const Position& /*position*/, Point move) const override {
    return move == kPassMove ? "is allowed only to a side that has no move" : "flips no disc";
  }

 private:
  // The discs of the side to move, the opponent's, and the empty squares.
  static std::array<Discs, 3> bitboards(const Position& position) {
    const Board& board = position.board();
    return {discs_of(board.stones(position.to_move())),
            discs_of(board.stones(opposite(position.to_move()))), discs_of(board.empty_points())};
  }
};

}  // namespace

NamedGame games::othello() {
  static const Othello mechanics;
  return {.name = "othello",
          .title = "Othello",
          .summary = "Flip the discs that you enclose in a line. The most discs at the end win.",
          .rules = {.width = kOthelloSide,
                    .height = kOthelloSide,
                    .row_length = 0,
                    .mechanics = &mechanics,
                    .has_pass = true,
                    .rows_from_top = true,
                    .extra_planes = 1},
          .look = Look::Discs,
          .preset = "othello",
          .sgf_number = 2};
}

}  // namespace tengen
