// Manages an engine that speaks the Connect6 protocol.
#include "arena/players/outside/protocol_player.h"
#include "game/protocol_notation.h"
#include "support/text.h"

namespace tengen {
namespace {

class Connect6Player final : public ProtocolPlayer {
 public:
  Connect6Player(const OutsideEngine& engine, const Rules& rules)
      : ProtocolPlayer(engine, rules, "quit\n") {}

 private:
  void start(ChildProcess& process, const std::stop_token& stop) override {
    // Cloudict's help, which it prints on starting, has a line that begins with "name" too.
    process.ask("name\n", kStartMilliseconds, stop, [](std::string_view line) {
      return line.starts_with("name ") && !trim(line.substr(4)).starts_with('-');
    });
  }

  // Each request sends the whole game, as ConnectMore does.
  std::string request(const Position& position, const Limits& limits) const {
    if (position.has_setup())
      throw InputError("the Connect6 protocol cannot be given set-up stones");
    if (position.move_count() > 0 && position.stones_left() == 1) {
      throw InputError("the Connect6 protocol cannot be asked for half a turn");
    }
    std::string lines = limits.depth ? fmt::format("depth {}\n", *limits.depth) : "";
    lines += engine().vcf ? "vcf\n" : "unvcf\n";
    if (position.move_count() == 0) return lines + "new black\n";
    lines += "new xxx\n";
    for (int move = 0, stones = 1; move < position.move_count(); move += std::exchange(stones, 2)) {
      lines += fmt::format("{} {}\n", position.mover_of(move) == Color::Black ? "black" : "white",
                           connect6::to_text(position.moves().subspan(move, stones)));
    }
    return lines + "next\n";
  }

  std::vector<Point> ask_turn(ChildProcess& process, const Position& position, const Limits& limits,
                              const std::stop_token& stop) override {
    const std::string reply = process.ask(
        request(position, limits), move_timeout(limits).value_or(kUntimedMilliseconds), stop,
        [](std::string_view line) {
          return lower_case(line).starts_with("move ") && split(line, " \t").size() == 2;
        });
    return legal([&] { return connect6::parse_turn(reply.substr(4), rules()); });
  }
};

}  // namespace

std::unique_ptr<Player> connect6_player(const OutsideEngine& engine, const Rules& rules) {
  if (rules != parse_rules("connect6")) {
    throw InputError("the Connect6 protocol is for connect6 on 19x19, not {}", to_string(rules));
  }
  return std::make_unique<Connect6Player>(engine, rules);
}

}  // namespace tengen
