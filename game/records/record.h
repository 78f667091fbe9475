// A game as record files hold it: a tree, and the position that its main line leads to.
#pragma once

#include <functional>

#include "game/records/properties.h"

namespace tengen {

struct Record {
  explicit Record(const Rules& rules) : position(rules) {}
  // With its set-up stones and its moves.
  explicit Record(const Position& game);

  // Whoever changes its main line, but through `play`, `pass` and `append`, must then `replay`.
  Tree tree;
  // After the main line's last stone. Its moves are those since the last set-up or pass.
  Position position;
  // A Connect6 record may give a turn's second stone although the first has won.
  Point spare_stone{};
  // Of the main line, with passes.
  int move_count = 0;
  // Whether neither the file nor the user has said what the rules are.
  bool rules_assumed = false;
  // The number of the first forbidden move that the game went on after, or 0. Puzzles have them.
  int unclaimed_foul = 0;
  // In a test, the moves that count as right in its last position.
  PointSet right_moves{};
  // What else was assumed in reading it, as sentences for the user.
  std::vector<std::string> assumptions{};

  const Rules& rules() const { return position.rules(); }
  RecordNode& root() { return tree[kRoot]; }
  const RecordNode& root() const { return tree[kRoot]; }
  std::vector<NodeNumber> main_line() const { return tree.path_to(last_); }
  // Returns the main line's nodes that have a move or a pass.
  std::vector<NodeNumber> move_nodes() const;

  // The position's, and the spare stone.
  std::vector<Point> moves() const;
  // `position` after any passes that end the main line.
  Position last_position() const;
  Position position_at(NodeNumber node) const;
  // Whether the main line has set-up stones, or starts with White.
  bool has_setup() const;

  // A property of the whole game, such as "PB", which may stand in any node of the main line.
  std::string fact(std::string_view name) const;
  // The board's, or else the one that the record states.
  Result result() const;
  // Returns whether the stated result only repeats the board's, and so must change with it.
  bool states_board_result() const { return root().value("RE") == result_value(position.result()); }
  // In a test with a score, the result of best play for the side to move in the last position: 1, 0
  // or -1.
  std::optional<int> exact_value() const;
  // How many of the first moves the players did not choose in order to win.
  int opening_stones() const;
  void set_opening_stones(int count);

  // These add to the main line. A bad move is an InputError with its number.
  void play(Point point) { append({next_mover(), point}); }
  void pass() { append({next_mover()}); }
  void append(RecordNode node);

  enum class BadMoves : std::uint8_t { Refuse, SetUp };
  // Follows the main line anew.
  void replay(BadMoves bad_moves);
  // With nothing but the path to `node`.
  Record line_to(NodeNumber node) const;
  // Returns a copy under other rules on the same board. An illegal main line is an InputError.
  Record under_rules(const Rules& other) const;

 private:
  Color next_mover() const;
  void follow(const RecordNode& node);

  NodeNumber last_ = kRoot;
  // Who is to move, if there has been a pass since the last stone.
  std::optional<Color> after_pass_;
};

using RecordVisitor = std::function<void(const Record&)>;

// What the user, or else a player, says about a file.
struct GameChoice {
  Rules rules;
  // Whether it overrides the rules that a file states.
  bool is_given = false;
  // Whether it includes the board's size.
  bool has_size = false;
  // Whether the file is one of openings, where a lone move on a line is a game of its own.
  bool is_of_openings = false;
  // Whether a move list goes on over all its lines.
  bool is_one_game = false;
  // Of its text, by iconv's name, if not the one that it states.
  std::string encoding{};

  static GameChoice parse(std::string_view name);
  static GameChoice of_openings(const Rules& rules) { return {rules, true, true, true}; }
};

struct StatedGame {
  std::optional<Rules> rules{};
  // Whether `rules` is only suggested, as by the name of a league.
  bool is_hint = false;
  std::optional<std::pair<int, int>> size{};
};

// An empty record under the rules that follow from both. Sizes that clash are an InputError.
Record start_record(const StatedGame& stated, const GameChoice& choice);

}  // namespace tengen
