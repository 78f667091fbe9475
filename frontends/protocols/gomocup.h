// The engine's side of the Gomocup protocol. The standard commands are in gomocup.cpp, and
// Yixin-Board's extensions in yixin.cpp.
#pragma once

#include <iosfwd>

#include "arena/players/budgeted_search.h"
#include "frontends/protocols/command_reader.h"
#include "frontends/protocols/engine.h"
#include "frontends/protocols/game_clock.h"
#include "game/opening_rule.h"

namespace tengen {

class GomocupSession {
 public:
  GomocupSession(Engine& engine, int rule, std::istream& input, std::ostream& output)
      : engine_(engine), reader_(input, "yxstop stop", "end"), output_(output), rule_(rule) {}

  void run();

 private:
  // The protocol has no colours, only own stones and the opponent's. Until a move is asked for,
  // they are kept on a board under these two colours.
  static constexpr Color kOwn = Color::Black;
  static constexpr Color kOpponent = Color::White;

  void prepare_while_idle();
  std::string answer(const Command& command);
  const Board& stones() const;
  std::optional<Rules> named_rules() const;
  Rules rules() const;
  std::string set_info(std::string_view arguments);
  std::string start(const Command& command);
  std::string restart(const Rules& size);
  std::string take_back(std::string_view text);
  static Board with_stone(Board board, std::string_view text, Color owner);
  // The three readers consume lines up to DONE even after a bad line, so that the whole block gets
  // one error.
  void read_block(const std::function<void(std::string_view)>& take);
  std::vector<Point> read_points();
  Board read_board();
  // Returns the position with the engine to move.
  Position position_of(const Board& stones) const;
  Limits limits() const;
  // With `lines`, it first prints that many principal variations (MultiPV).
  std::string move(Board board, const Command& command, int lines = 0);

  // The searches for opening rules are charged to the clock.
  void run_budgeted(const Command& command, const std::function<void(BudgetedSearch)>& use);
  std::vector<std::string> negotiate_in(const Opening& opening, const Command& command);
  Opening swap2_after(std::span<const Point> stones) const;
  std::string swap2(const Command& command);

  // Returns nothing if the command is not one of Yixin-Board's.
  std::optional<std::string> answer_yixin(const Command& command);
  std::string forbidden_points() const;
  void block(bool excludes);
  void block_path(bool excludes);
  PointSet blocked_points(const Board& board) const;
  void show_progress(const Decision& decision);
  std::string best_lines(const Decision& decision, std::size_t count) const;
  std::string balance(const Command& command, int count);
  std::string yixin_swap2(const Command& command, int step);
  std::string yixin_soosyrv(const Command& command, int step);

  Engine& engine_;
  CommandReader reader_;
  std::ostream& output_;
  int rule_;
  bool from_yixin_ = false;
  bool shows_progress_ = false;
  // There is no board before START.
  std::optional<Board> stones_;
  // Whose stone is next.
  Color next_owner_ = kOwn;
  GameClock clock_;
  Limits limits_;
  // Each path is the stones of a position, followed by a move that must not be played there.
  std::vector<std::vector<Point>> blocked_paths_;
};

}  // namespace tengen
