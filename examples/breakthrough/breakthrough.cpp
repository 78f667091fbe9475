// Breakthrough (Dan Troyka, 2000) as a game of your own:
//   tengen train --game plugin:build/libbreakthrough.so
#include <tengen/board_game.h>

namespace {

using namespace tengen::game_v2;

constexpr int kSide = 6;
// Black's pawns go up the board, and White's down.
constexpr std::array<Point, 6> kSteps = {{{-1, 1}, {0, 1}, {1, 1}, {-1, -1}, {0, -1}, {1, -1}}};

void start(State& state) {
  for (int x = 0; x < kSide; ++x) {
    for (const int y : {0, 1}) {
      state.set({x, y}, Stone::Black);
      state.set({x, kSide - 1 - y}, Stone::White);
    }
  }
}

void legal_moves(const State& state, MoveList& moves) {
  const int ahead = state.to_move == Stone::Black ? 1 : -1;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      if (state.at({x, y}) != state.to_move) continue;
      for (const int sideways : {-1, 0, 1}) {
        const Point to = {x + sideways, y + ahead};
        // A pawn captures only diagonally.
        const bool is_open =
            sideways == 0 ? state.at(to) == Stone::None : state.at(to) != state.to_move;
        if (state.contains(to) && is_open) moves.add({{x, y}, to});
      }
    }
  }
}

void play(State& state, Move move) {
  state.set(move.from, Stone::None);
  state.set(move.to, state.to_move);
  if (move.to.y == (state.to_move == Stone::Black ? kSide - 1 : 0))
    state.outcome = win_for(state.to_move);
  state.to_move = opponent_of(state.to_move);
}

}  // namespace

void tengen_game_v2(Game* game) {
  game->name = "breakthrough";
  game->summary =
      "A pawn steps ahead, straight or diagonally, and captures only diagonally. The first to "
      "reach the far row wins.";
  game->width = kSide;
  game->height = kSide;
  game->symmetries = kLeftRightMirror;
  game->look = Look::Squares;
  game->displacements = kSteps.data();
  game->displacement_count = kSteps.size();
  game->loses_without_move = true;
  game->start = start;
  game->legal_moves = legal_moves;
  game->play = play;
}
