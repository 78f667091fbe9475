// Controls an engine that speaks the Go Text Protocol.
#include <cmath>

#include "arena/players/outside/protocol_player.h"
#include "game/games/games.h"
#include "game/notation.h"
#include "game/protocol_notation.h"
#include "support/text.h"

namespace tengen {
namespace {

class GtpPlayer final : public ProtocolPlayer {
 public:
  GtpPlayer(const OutsideEngine& engine, const Rules& rules)
      : ProtocolPlayer(engine, rules, "quit\n") {}

 private:
  // Returns the first line of the response, which begins with = or ?.
  static std::string exchange(ChildProcess& process, const std::string& command,
                              const std::stop_token& stop, double timeout = kStartMilliseconds) {
    return process.ask(command + '\n', timeout, stop, [](std::string_view line) {
      return line.starts_with('=') || line.starts_with('?');
    });
  }
  static std::string demand(ChildProcess& process, const std::string& command,
                            const std::stop_token& stop, double timeout = kStartMilliseconds) {
    const std::string response = exchange(process, command, stop, timeout);
    const std::string_view text = trim(std::string_view(response).substr(1));
    if (response.starts_with('?'))
      throw Forfeit(fmt::format("refused {}: {}", quote(command), quote(text)));
    return std::string(text);
  }

  void start(ChildProcess& process, const std::stop_token& stop) override {
    // Quarry added this command, for engines that know several games.
    if (is_othello(rules())) exchange(process, "set_game Othello", stop);
    // An engine for a board that is not square must have been started for it.
    if (rules().width == rules().height)
      demand(process, fmt::format("boardsize {}", rules().width), stop);
    demand(process, "clear_board", stop);
    if (is_go(rules())) demand(process, fmt::format("komi {}", rules().komi), stop);
    known_.reset();
  }

  bool can_follow(const Position& position) const override {
    return !known_ || (known_->move_count() <= position.move_count() &&
                       position.after_moves(known_->move_count()).hash() == known_->hash());
  }

  // The protocol counts whole seconds. An engine with a shorter limit is told of none, since a
  // wrong one would change how it plays.
  static bool has_period(const Limits& limits) { return limits.milliseconds >= 1000; }
  static std::int64_t seconds(double milliseconds) {
    return static_cast<std::int64_t>(milliseconds / 1000);
  }

  void tell_move(ChildProcess& process, Color color, Point move,
                 const std::stop_token& stop) const {
    const std::string command =
        fmt::format("play {} {}", lower_case(to_string(color)), gtp::to_text(move, rules()));
    // Some Othello engines need to hear of a pass, and others refuse it.
    if (move == kPassMove && !is_go(rules())) return void(exchange(process, command, stop));
    demand(process, command, stop);
  }

  void begin_game(ChildProcess& process, const Position& start, const Limits& limits,
                  const std::stop_token& stop) const {
    if (limits.clock) {
      exchange(process, fmt::format("time_settings {} 0 0", seconds(limits.clock->total + 999)),
               stop);
    } else if (has_period(limits)) {
      exchange(process,
               fmt::format("time_settings 0 {} 1", seconds(limits.milliseconds.value_or(0))), stop);
    }
    if (!start.has_setup()) return;
    if (!is_go(rules()) && !rules().is_free())
      throw InputError("GTP cannot set up a position of {}", to_string(rules()));
    for (const Color color : kColors) {
      for (const Point stone : start.board().stones(color)) tell_move(process, color, stone, stop);
    }
  }

  Point ask_move(ChildProcess& process, const Position& position, Limits limits,
                 const std::stop_token& stop) const {
    const std::string color = lower_case(to_string(position.to_move()));
    if (limits.clock)
      exchange(process, fmt::format("time_left {} {} 0", color, seconds(limits.clock->left)), stop);
    if (!has_period(limits)) limits.milliseconds.reset();
    const std::string reply = demand(process, "genmove " + color, stop,
                                     move_timeout(limits).value_or(kUntimedMilliseconds));
    if (lower_case(reply) == "resign") throw Resignation();
    return legal([&] { return gtp::parse_move(reply, rules()); });
  }

  std::vector<Point> ask_turn(ChildProcess& process, const Position& position, const Limits& limits,
                              const std::stop_token& stop) override {
    if (!known_) begin_game(process, position.after_moves(0), limits, stop);
    for (int index = known_ ? known_->move_count() : 0; index < position.move_count(); ++index)
      tell_move(process, position.mover_of(index), position.moves()[index], stop);
    Position& after = known_.emplace(position);
    std::vector<Point> turn;
    while (after.is_in_turn_of(position)) {
      if (after.must_pass()) tell_move(process, after.to_move(), kPassMove, stop);
      turn.push_back(after.must_pass() ? kPassMove : ask_move(process, after, limits, stop));
      // The caller finds an illegal move.
      if (!after.can_play(turn.back())) break;
      after.play(turn.back());
    }
    return turn;
  }

  // The game as the engine has it, once it has been asked in this game.
  std::optional<Position> known_;
};

}  // namespace

std::unique_ptr<Player> gtp_player(const OutsideEngine& engine, const Rules& rules) {
  return std::make_unique<GtpPlayer>(engine, rules);
}

}  // namespace tengen
