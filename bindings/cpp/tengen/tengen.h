// Tengen as a library: write a player of your own, and rate it against Tengen's. What this header
// declares keeps working in later releases.
//
// A bad name, move or setting throws a std::runtime_error that says what would be right.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace tengen::v1 {

// The column from the left and the row from the bottom, both from 0.
struct Point {
  int x = 0;
  int y = 0;
};

enum class Stone : std::uint8_t { None, Black, White };

// A game in progress. One move is one stone, so a Connect6 turn is two moves by the same side.
class Game {
 public:
  // Such as "gomoku", "renju:20" or "mnk:6x5x4".
  explicit Game(const std::string& name);
  Game(const Game& other);
  Game& operator=(const Game& other);
  ~Game();

  std::string name() const;
  int width() const;
  int height() const;
  Stone at(Point point) const;
  std::vector<Point> moves() const;
  // None once the game is over.
  Stone to_move() const;
  // None for a draw, and until the game is over.
  Stone winner() const;
  // Without any that Renju forbids, unless there are no others.
  std::vector<Point> legal_moves() const;
  // Of this turn, with the next one.
  int stones_left() const;
  // The board, as text.
  std::string drawing() const;
  // [plane][y][x], each 0 or 1: the stones of the side to move, the opponent's, forbidden points
  // and the phase. An exported net takes these.
  std::vector<std::uint8_t> planes() const;
  // A move list such as "h8 i9", to be played from here. Whether it is legal is not checked.
  std::vector<Point> read_moves(const std::string& text) const;

  // A forbidden point loses the game.
  void play(Point point);
  void undo();

 private:
  friend struct Insides;
  struct State;
  std::unique_ptr<State> state_;
};

class Player {
 public:
  virtual ~Player() = default;
  // Comes before each game. Any randomness should follow from `seed`.
  virtual void new_game(std::uint64_t /*seed*/) {}
  // The next stone, in a game that is not over. An illegal one loses it.
  virtual Point choose(const Game& game, double milliseconds) = 0;
};

struct MatchSettings {
  std::string game = "gomoku";
  // A player as on the command line, such as "net,nodes=800". If it is empty, the player meets each
  // level of the alpha-beta ladder.
  std::string opponent{};
  // Against each opponent.
  int games = 20;
  // For each turn.
  double milliseconds = 100;
  std::uint64_t seed = 1;
  int threads = 1;
};

struct Rating {
  // With its 95% interval: the lead over the opponent, or the place on the ladder's scale. After
  // nothing but wins only `elo_low` means anything, and after nothing but losses only `elo_high`.
  double elo = 0;
  double elo_low = 0;
  double elo_high = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  // Of the losses, those by an illegal stone.
  int forfeits = 0;
};

// Plays each of `eval`'s default openings with both colours. Each thread makes a player of its own.
Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings);

}  // namespace tengen::v1

#pragma GCC visibility pop
