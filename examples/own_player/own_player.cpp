// Rates a player that makes its own rows longer and cuts the opponent's short.
//
//   own_player [OPPONENT]    a player such as greedy; by default, the alpha-beta ladder
#include <tengen/tengen.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

namespace {

using namespace tengen::v1;

// The `color` stones next to `from` in one direction.
int run_length(const Game& game, Point from, Point step, Stone color) {
  for (int length = 0;; ++length) {
    from = {from.x + step.x, from.y + step.y};
    const bool inside =
        from.x >= 0 && from.x < game.width() && from.y >= 0 && from.y < game.height();
    if (!inside || game.at(from) != color) return length;
  }
}

double worth(const Game& game, Point point) {
  double sum = 0;
  for (const Stone color : {Stone::Black, Stone::White}) {
    for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
      const int row =
          run_length(game, point, step, color) + run_length(game, point, {-step.x, -step.y}, color);
      sum += std::pow(8, row) * (color == game.to_move() ? 2 : 1);
    }
  }
  return sum;
}

class RowPlayer : public Player {
 public:
  void new_game(std::uint64_t seed) override { seed_ = seed; }

  Point choose(const Game& game, double /*milliseconds*/) override {
    std::vector<Point> moves = game.legal_moves();
    std::shuffle(moves.begin(), moves.end(), std::mt19937_64(++seed_));
    return *std::max_element(moves.begin(), moves.end(), [&](Point one, Point other) {
      return worth(game, one) < worth(game, other);
    });
  }

 private:
  std::uint64_t seed_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  MatchSettings settings;
  if (argc > 1) settings.opponent = argv[1];
  const Rating rating = rate([] { return std::make_unique<RowPlayer>(); }, settings);
  std::cout << "+" << rating.wins << " =" << rating.draws << " -" << rating.losses << ", Elo ";
  if (rating.draws + rating.losses == 0) {
    std::cout << "over " << std::lround(rating.elo_low) << '\n';
  } else if (rating.draws + rating.wins == 0) {
    std::cout << "under " << std::lround(rating.elo_high) << '\n';
  } else {
    std::cout << std::lround(rating.elo) << " (" << std::lround(rating.elo_low) << " to "
              << std::lround(rating.elo_high) << ")\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
