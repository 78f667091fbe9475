#include "game/plugin/placement_mechanics.h"

#include "game/plugin/translation.h"
#include "support/random.h"

namespace tengen {
namespace {

// A position as the plugin sees it.
class GridView {
 public:
  GridView(const game_v1::Game& game, const Rules& rules, const GameState& state,
           game_v1::Point last)
      : game_(game), grid_{rules.width, rules.height, stones_.data(), last} {
    write_stones(state, rules, stones_);
    original_ = stones_;
  }
  GridView(const GridView&) = delete;

  const game_v1::Grid& grid() const { return grid_; }

  // Remembers the illegal points, which may depend on the last stone, and makes them the key.
  void find_illegal_points(GameState& state) const {
    PointSet illegal;
    std::uint64_t key = 0;
    for (int cell = 0; game_.is_legal != nullptr && cell < game_.width * game_.height; ++cell) {
      const Point point(cell % game_.width, cell / game_.width);
      if (original_[cell] != game_v1::Stone::None ||
          game_.is_legal(grid_, stone_of(state.to_move), {point.x(), point.y()}))
        continue;
      illegal.insert(point);
      key ^= Board::stone_key(point, Color::Black);
    }
    state.remember(illegal);
    state.key = scramble(key);
  }

  void check_unchanged() const {
    if (stones_ == original_) return;
    throw InputError(
        "{}: it changes the stones of its Grid, which Tengen ignores; a game that captures or "
        "moves "
        "stones needs <tengen/board_game.h>",
        game_.name);
  }

 private:
  const game_v1::Game& game_;
  std::array<game_v1::Stone, kMaxPoints> stones_;
  std::array<game_v1::Stone, kMaxPoints> original_;
  game_v1::Grid grid_;
};

}  // namespace

GameState PlacementMechanics::start(const Rules& rules) const {
  GameState state;
  const GridView view(game_, rules, state, {-1, -1});
  view.find_illegal_points(state);
  view.check_unchanged();
  return state;
}

void PlacementMechanics::apply(const Rules& rules, Point move, GameState& state) const {
  state.stones[index_of(state.to_move)].insert(move);
  state.to_move = opposite(state.to_move);
  const GridView view(game_, rules, state, {move.x(), move.y()});
  state.result = result_of(game_.outcome(view.grid()), game_.name);
  if (state.result == Result::Unfinished && game_.next_mover != nullptr) {
    const std::optional<Color> next = color_of(game_.next_mover(view.grid()));
    if (!next) {
      throw InputError("{}: the game is not over, but next_mover gives neither Black nor White",
                       game_.name);
    }
    state.to_move = *next;
  }
  if (state.result == Result::Unfinished) view.find_illegal_points(state);
  view.check_unchanged();
}

PointSet PlacementMechanics::legal_moves(const Position& position) const {
  return position.board().empty_points() - position.state().recall<PointSet>();
}

}  // namespace tengen
