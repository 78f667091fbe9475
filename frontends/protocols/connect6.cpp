#include <ostream>

#include "frontends/protocols/command_reader.h"
#include "frontends/protocols/protocols.h"
#include "game/notation.h"
#include "game/protocol_notation.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::string_view kHelp =
    "commands: name, new black|white, black XXXX, white XXXX, next, move XXXX, depth N, vcf, "
    "unvcf, print, help, quit";

class Connect6Session {
 public:
  Connect6Session(Engine& engine, const Rules& rules) : engine_(engine), board_(rules) {
    engine.prepare(rules);
  }

  std::string answer(const Command& command) {
    command.check();
    const std::string& name = command.name;
    if (name == "name") return "name Tengen";
    if (name == "help") return std::string(kHelp);
    if (name == "print") return draw_board({board_, to_move_});
    if (name == "next") return move(command);
    if (name == "new") {
      board_ = Board(board_.rules());
      to_move_ = Color::Black;
      // Managers send "new xxx" before each turn of one game; what was searched stays useful.
      if (lower_case(command.arguments) != "xxx") engine_.new_game();
      return lower_case(command.arguments) == "black" ? move(command) : "";
    }
    if (name == "move") {
      place(command.arguments, to_move_);
      return move(command);
    }
    if (name == "black" || name == "white") {
      place(command.arguments, name == "black" ? Color::Black : Color::White);
    } else if (name == "depth") {
      limits_.depth = parse_number(command.arguments, 1, 100);
    } else if (name != "vcf" && name != "unvcf") {
      throw InputError("unknown command {}", quote(name));
    }
    return "";
  }

 private:
  void place(std::span<const Point> turn, Color color) {
    for (const Point point : turn) {
      if (!board_.is_empty(point)) throw InputError("{} is taken", connect6::to_text({&point, 1}));
    }
    for (const Point point : turn) board_.put(point, color);
    to_move_ = opposite(color);
  }
  void place(std::string_view text, Color color) {
    place(connect6::parse_turn(text, board_.rules()), color);
  }

  std::string move(const Command& command) {
    const Position position(board_, to_move_);
    if (position.is_over()) throw InputError("the game is over");
    std::vector<Point> turn = {board_.rules().centre()};
    // The protocol has Black open in the centre.
    if (position.stones_left() == 2) turn = engine_.decide(position, limits_, command.stop).turn;
    // Not every program takes a lone winning stone.
    PointSet others = board_.empty_points();
    others.erase(turn.front());
    if (std::ssize(turn) < position.stones_left() && !others.empty())
      turn.push_back(others.first());
    place(turn, to_move_);
    return "move " + connect6::to_text(turn);
  }

  Engine& engine_;
  Board board_;
  Color to_move_ = Color::Black;
  Limits limits_;
};

}  // namespace

void speak_connect6(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output) {
  if (rules.stones_per_turn != 2)
    throw InputError("the Connect6 protocol is for connect6, not {}", to_string(rules));
  Connect6Session session(engine, rules);
  CommandReader reader(input, "", "exit quit");
  while (const std::optional<Command> command = reader.next()) {
    std::string reply;
    try {
      reply = session.answer(*command);
    } catch (const std::exception& error) {
      reply = "error " + printable(error.what());
    }
    if (reader.has_quit() && reply.starts_with("move")) return;
    if (!reply.empty()) output << reply << '\n' << std::flush;
  }
}

}  // namespace tengen
