// A game as record files hold it: a tree, and the position that its main line leads to.
#pragma once

#include <functional>

#include "game/records/properties.h"

namespace tengen {

struct Record {
  explicit Record(const Rules& rules) : position(rules) {}
  // Copies the position's set-up stones and moves.
  explicit Record(const Position& game);

  // Call `replay` after changing the main line other than through `play`, `pass` or `append`.
  Tree tree;
  // The position after the main line's last stone. It has the moves since the last set-up or pass.
  Position position;
  // A Connect6 record may give a turn's second stone although the first has won.
  Point spare_stone{};
  // The number of moves in the main line, passes included.
  int move_count = 0;
  // This is true if neither the file nor the user has stated the rules.
  bool rules_assumed = false;
  // The number of the first forbidden move after which the game continued, or 0. Puzzles have them.
  int unclaimed_foul = 0;
  // The moves that count as correct in the last position, if the record is a test position.
  PointSet right_moves{};
  // The other assumptions that were made in reading the record, as sentences for the user.
  std::vector<std::string> assumptions{};

  const Rules& rules() const { return position.rules(); }
  RecordNode& root() { return tree[kRoot]; }
  const RecordNode& root() const { return tree[kRoot]; }
  std::vector<NodeNumber> main_line() const { return tree.path_to(last_); }
  // Returns the main line's nodes that have a move or a pass.
  std::vector<NodeNumber> move_nodes() const;

  // Returns the position's moves, and the spare stone if there is one.
  std::vector<Point> moves() const;
  // Returns `position` after any passes that end the main line.
  Position last_position() const;
  Position position_at(NodeNumber node) const;
  // Returns whether the main line has set-up stones, or starts with White.
  bool has_setup() const;

  // Returns a game-info property such as "PB", which may be in any node of the main line.
  std::string fact(std::string_view name) const;
  // Returns the board's result, or else the one that the record states. In Go the record's comes
  // first, since its players may have left dead stones on the board.
  Result result() const;
  // Returns whether the stated result only repeats the board's, and so must change with it.
  bool states_board_result() const {
    const std::string_view stated = root().value("RE");
    return stated == result_value(position.result()) || stated == result_value(position);
  }
  // Returns a scored test position's game-theoretic value for the side to move: 1, 0 or -1.
  std::optional<int> exact_value() const;
  // Returns how many of the first moves were given, or were chosen under an opening rule.
  int opening_stones() const;
  void set_opening_stones(int count);

  // These add to the main line. A bad move is an InputError with its number.
  // `play` first adds any forced pass that has been left out.
  void play(Point move);
  void pass() { append({next_mover()}); }
  void append(RecordNode node);

  enum class BadMoves : std::uint8_t { Refuse, SetUp };
  // Recomputes the position and the counts from the tree's main line.
  void replay(BadMoves bad_moves);
  // Returns a record with only the path to `node`.
  Record line_to(NodeNumber node) const;
  // Returns a copy under other rules on the same board. An illegal main line is an InputError.
  Record under_rules(const Rules& other) const;

 private:
  Color next_mover() const;
  void follow(const RecordNode& node);

  NodeNumber last_ = kRoot;
  // The side to move, if there has been a pass since the last stone.
  std::optional<Color> after_pass_;
};

using RecordVisitor = std::function<void(const Record&)>;

// How a file is to be read, as the user or else the chosen player specifies it.
struct GameChoice {
  Rules rules;
  // This is true if `rules` override the rules that the file states.
  bool is_given = false;
  // This is true if the board's size was specified too.
  bool has_size = false;
  // In a file of openings, a single move on a line is a game of its own.
  bool is_of_openings = false;
  // This is true if a move list's lines are all one game.
  bool is_one_game = false;
  // The text's encoding by iconv's name, which overrides the file's own unless it is empty.
  std::string encoding{};
  // This is true if the komi of `rules` overrides the file's.
  bool has_komi = false;

  static GameChoice parse(std::string_view name);
  static GameChoice of_openings(const Rules& rules) { return {rules, true, true, true}; }
};

struct StatedGame {
  std::optional<Rules> rules{};
  // This is true if `rules` are only suggested, as by the name of a league.
  bool is_hint = false;
  std::optional<std::pair<int, int>> size{};
  // It counts only in Go.
  std::string komi{};
};

// The komi that `KM` states, in points and with a decimal point, or an empty text.
std::string stated_komi(const Record& record);

// Returns an empty record under the rules that follow from both. Throws if their sizes differ.
Record start_record(const StatedGame& stated, const GameChoice& choice);

}  // namespace tengen
