// A game as record files hold it, and the steps from a file's words to a checked position.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/position.h"

namespace tengen {

// What a file says about a game besides its stones. The texts are the file's bytes, as they are.
struct RecordNotes {
  std::string black;
  std::string white;
  std::string comment;
  // The name of their encoding, if the file gives one.
  std::string charset;
  // Needed only for a game that did not end on the board.
  Result result = Result::Unfinished;
};

struct Record {
  Position position;
  RecordNotes notes{};
  // A Connect6 record may give a turn's second stone although the first has won.
  Point spare_stone{};
  // Whether neither the file nor the user has said what the rules are.
  bool rules_assumed = false;
  // The number of the first forbidden move that the game went on after, or 0. Puzzles have them.
  int unclaimed_foul = 0;

  // In a test, the moves that count as right in its last position.
  PointSet right_moves{};
  // What else was assumed in reading it, as sentences for the user.
  std::vector<std::string> assumptions{};

  // With the spare stone.
  std::vector<Point> moves() const;
  // Adds the next move. A bad one is an InputError with its number.
  void play(Point point);
};

using RecordVisitor = std::function<void(const Record&)>;

// What the user, or else a player, says the game is.
struct GameChoice {
  Rules rules;
  // Whether it overrides the rules that a file states.
  bool is_given = false;
  // Whether it includes the board's size.
  bool has_size = false;
  // Whether the file is one of openings, where a lone move on a line is a game of its own.
  bool is_of_openings = false;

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

// For the formats that count columns from the left and rows from the top, both from 0.
Point point_from_top(int x, int y, const Rules& rules);
inline int row_from_top(Point point, const Rules& rules) { return rules.height - 1 - point.y(); }

}  // namespace tengen
