#include "game/plugin/plugin_mechanics.h"

#include <algorithm>

#include "game/notation.h"
#include "support/error.h"
#include "support/random.h"

namespace tengen {
namespace {

using game_v1::Stone;

Stone stone_of(Color color) { return color == Color::Black ? Stone::Black : Stone::White; }

// A position as a plugin sees it.
class GridView {
 public:
  explicit GridView(const Position& position)
      : grid{position.rules().width, position.rules().height, stones_.data(), {-1, -1}} {
    const Rules& rules = position.rules();
    std::fill_n(stones_.begin(), rules.area(), Stone::None);
    for (const Color color : kColors) {
      for (const Point point : position.board().stones(color))
        stones_[rules.cell(point)] = stone_of(color);
    }
    if (position.move_count() > 0)
      grid.last = {position.moves().back().x(), position.moves().back().y()};
  }
  GridView(const GridView&) = delete;

 private:
  std::array<Stone, kMaxPoints> stones_;

 public:
  game_v1::Grid grid;
};

}  // namespace

PointSet PluginMechanics::legal_moves(const Position& position) const {
  const PointSet& empty = position.board().empty_points();
  if (game_.is_legal == nullptr) return empty;
  const GridView view(position);
  PointSet legal;
  for (const Point point : empty) {
    if (game_.is_legal(view.grid, stone_of(position.to_move()), {point.x(), point.y()}))
      legal.insert(point);
  }
  return legal;
}

Mechanics::Verdict PluginMechanics::judge(const Position& position) const {
  constexpr std::array kResults = {Result::Unfinished, Result::BlackWins, Result::WhiteWins,
                                   Result::Draw};
  const GridView view(position);
  const Color other = opposite(position.mover_of(position.move_count() - 1));
  const auto outcome = static_cast<std::size_t>(game_.outcome(view.grid));
  if (outcome >= kResults.size()) {
    throw InputError("{}: after {}, its outcome is {}, which is not an Outcome", game_.name,
                     to_string(position.moves()), outcome);
  }
  if (kResults[outcome] != Result::Unfinished) return {kResults[outcome], other};

  const Stone next = game_.next_mover != nullptr ? game_.next_mover(view.grid) : stone_of(other);
  if (next != Stone::Black && next != Stone::White) {
    throw InputError(
        "{}: after {} the game is not over, but next_mover gives neither Black nor White",
        game_.name, to_string(position.moves()));
  }
  const Color mover = next == Stone::Black ? Color::Black : Color::White;
  for (const Point point : position.board().empty_points()) {
    if (game_.is_legal == nullptr || game_.is_legal(view.grid, next, {point.x(), point.y()}))
      return {Result::Unfinished, mover};
  }
  return {Result::Draw, mover};
}

void PluginMechanics::check_setup(const Board& board, Color to_move) const {
  if (!board.occupied().empty() || to_move != Color::Black)
    throw InputError("{} starts from the empty board, with Black to move", game_.name);
}

// The result and the legal moves are all that the last stone can decide besides the turn.
std::uint64_t PluginMechanics::hidden_state(const Position& position) const {
  if (position.is_over()) return scramble(static_cast<std::uint64_t>(position.result()));
  std::uint64_t state = 0;
  for (const Point point : position.board().empty_points() - legal_moves(position))
    state ^= Board::stone_key(point, Color::Black);
  return scramble(state);
}

}  // namespace tengen
