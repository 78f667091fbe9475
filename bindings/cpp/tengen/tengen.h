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

// The column from the left and the row from row 1, both from 0. Row 1 is at the bottom, except in
// Othello.
struct Point {
  int x = 0;
  int y = 0;
};

// In Othello and Go a move may be this.
inline constexpr Point kPass = {-1, -1};

enum class Stone : std::uint8_t { None, Black, White };

// A game in progress. One move is one stone, so a Connect6 turn is two moves by the same side.
class Game {
 public:
  // `name` is as for --game, such as "gomoku", "renju:20" or "mnk:6x5x4".
  explicit Game(const std::string& name);
  Game(const Game& other);
  Game& operator=(const Game& other);
  ~Game();

  std::string name() const;
  int width() const;
  int height() const;
  Stone at(Point point) const;
  std::vector<Point> moves() const;
  // Returns None once the game is over.
  Stone to_move() const;
  // Returns None for a draw, and until the game is over.
  Stone winner() const;
  // Leaves out the points that Renju forbids, unless there are no others.
  std::vector<Point> legal_moves() const;
  // The stones left in this turn, including the next one.
  int stones_left() const;
  // The board, as text.
  std::string drawing() const;
  // [plane][y][x], each 0 or 1: the stones of the side to move, the opponent's, forbidden points,
  // the phase, and any planes of the game's own. An exported net takes these.
  std::vector<std::uint8_t> planes() const;
  // Reads a move list such as "h8 i9" that starts from here, without checking that it is legal.
  std::vector<Point> read_moves(const std::string& text) const;

  // A forbidden point loses the game. A forced pass may be left out, and is then played first.
  void play(Point point);
  void undo();

 private:
  friend struct Internals;
  struct State;
  std::unique_ptr<State> state_;
};

class Player {
 public:
  virtual ~Player() = default;
  // This is called before each game. Any randomness should follow from `seed`.
  virtual void new_game(std::uint64_t /*seed*/) {}
  // The next stone, in a game that is not over. An illegal one loses it.
  virtual Point choose(const Game& game, double milliseconds) = 0;
};

struct MatchSettings {
  std::string game = "gomoku";
  // A player as on the command line, such as "net,nodes=800". If it is empty, the player meets each
  // level of the alpha-beta ladder.
  std::string opponent{};
  // The games against each opponent.
  int games = 20;
  // The time for each turn.
  double milliseconds = 100;
  std::uint64_t seed = 1;
  int threads = 1;
};

struct Rating {
  // The Elo over the opponent or on the ladder's scale, with its 95% interval. After only wins just
  // `elo_low` means anything, and after only losses just `elo_high`.
  double elo = 0;
  double elo_low = 0;
  double elo_high = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  // How many of the losses were by an illegal move.
  int forfeits = 0;
};

// Plays each of `eval`'s default openings with both colours. Each thread makes a player of its own.
Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings);

}  // namespace tengen::v1

#pragma GCC visibility pop
