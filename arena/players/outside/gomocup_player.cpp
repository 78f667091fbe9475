// Manages an engine that speaks the Gomocup protocol.
#include <cmath>

#include "arena/players/clock.h"
#include "arena/players/outside/protocol_player.h"
#include "game/protocol_notation.h"
#include "support/text.h"

namespace tengen {
namespace {

// How long to wait for a move after an engine without a time limit has answered something else.
constexpr double kLateMoveMilliseconds = 10'000;
constexpr double kPingMilliseconds = 20;
constexpr int kMostPings = 250;

bool are_two_numbers(std::span<const std::string_view> words) {
  return words.size() == 2 && to_number<std::int64_t>(words[0]) &&
         to_number<std::int64_t>(words[1]);
}

class GomocupPlayer final : public ProtocolPlayer {
 public:
  GomocupPlayer(const OutsideEngine& engine, const Rules& rules)
      : ProtocolPlayer(engine, rules, "END\r\n"), rule_(gomocup::rule_number(rules)) {}

 private:
  void start(ChildProcess& process, const std::stop_token& stop) override {
    clear_board(process,
                rules().width == rules().height
                    ? fmt::format("START {}\r\n", rules().width)
                    : fmt::format("RECTSTART {},{}\r\n", rules().width, rules().height),
                stop);
  }
  // The protocol's own template keeps its stones after a second START, and after BOARD.
  void restart(ChildProcess& process, const std::stop_token& stop) override {
    clear_board(process, "RESTART\r\n", stop);
  }
  bool can_follow(const Position& position) const override {
    return !known_ ||
           (position.move_count() > 0 &&
            position.after_moves(position.move_count() - 1).board().hash() == known_->hash());
  }

  void clear_board(ChildProcess& process, const std::string& command, const std::stop_token& stop) {
    // Embryo 1.0.4 answers RESTART with a move.
    const std::string reply =
        process.ask(command, kStartMilliseconds, stop, [](std::string_view line) {
          const std::string lower = lower_case(line);
          return lower == "ok" || lower.starts_with("error") || lower.starts_with("unknown") ||
                 is_point(line);
        });
    if (lower_case(reply) != "ok") throw Forfeit("refused the board: " + quote(reply));
    known_.reset();
  }

  std::string settings(const Limits& limits) const {
    // The protocol's 0 is no limit for a game, but no time at all for a turn.
    const double game = limits.clock ? limits.clock->total : 0;
    const double turn =
        limits.milliseconds.value_or(limits.clock ? game : kUntimedMilliseconds / 2);
    std::string lines = fmt::format(
        "INFO rule {}\r\nINFO game_type 1\r\nINFO thread_num {}\r\nINFO timeout_match {}\r\nINFO "
        "timeout_turn {}\r\n",
        rule_, engine().threads, std::llround(game), std::llround(turn));
    if (limits.clock && limits.clock->increment > 0)
      lines += fmt::format("INFO time_increment {}\r\n", std::llround(limits.clock->increment));
    if (limits.nodes) lines += fmt::format("INFO max_node {}\r\n", *limits.nodes);
    if (limits.depth) lines += fmt::format("INFO max_depth {}\r\n", *limits.depth);
    return lines;
  }

  std::string board(const Position& position) const {
    std::string lines = "BOARD\r\n";
    const auto add = [&](Point point) {
      const bool own = position.board().stone_at(point) == position.to_move();
      lines += fmt::format("{},{}\r\n", gomocup::to_text(point, rules()), own ? 1 : 2);
    };
    for (const Point point : position.after_moves(0).board().occupied()) add(point);
    for (const Point point : position.moves()) add(point);
    return lines + "DONE\r\n";
  }

  std::string request(const Position& position, const Limits& limits) {
    const double left = limits.clock ? std::min(limits.clock->left, kNoClock - 1) : kNoClock;
    std::string lines = (known_ ? "" : "ABOUT\r\n" + settings(limits)) +
                        fmt::format("INFO time_left {}\r\n", static_cast<std::int64_t>(left));
    if (known_) {
      lines += fmt::format("TURN {}\r\n", gomocup::to_text(position.moves().back(), rules()));
    } else {
      lines += position.stone_count() == 0 ? "BEGIN\r\n" : board(position);
    }
    known_ = position.board();
    return lines;
  }

  static bool is_point(std::string_view line) { return are_two_numbers(split(line, ",")); }
  static bool is_about(std::string_view line) { return lower_case(line).starts_with("name="); }

  // Rapfi prints its move before it listens again, and drops what comes in between. No pause is
  // long enough on a busy machine, so it is asked for its name until it gives it.
  void wait_until_listening(ChildProcess& process, const std::stop_token& stop) override {
    if (!std::exchange(has_just_moved_, false) || !answers_about_) return;
    for (int ping = 0; ping < kMostPings; ++ping) {
      try {
        process.ask("ABOUT\r\n", kPingMilliseconds, stop, is_about);
        return;
      } catch (const Forfeit&) {  // NOLINT(bugprone-empty-catch): the next request finds a crash.
      }
    }
    answers_about_ = false;
  }

  // Returns a move or a SUGGEST line, which may still come after an error or a malformed point.
  std::string ask_move(ChildProcess& process, const std::string& lines, const Limits& limits,
                       const std::stop_token& stop) {
    const auto is_move = [&](std::string_view line) {
      answers_about_ = answers_about_ || is_about(line);
      return is_point(line) || lower_case(line).starts_with("suggest ");
    };
    const Stopwatch asked;
    const std::optional<double> time = move_timeout(limits);
    std::string reply =
        process.ask(lines, time.value_or(kUntimedMilliseconds), stop, [&](std::string_view line) {
          return is_move(line) || lower_case(line).starts_with("error") ||
                 are_two_numbers(split(line, " \t;"));
        });
    if (is_move(reply)) return reply;
    try {
      return process.ask("", time ? *time - asked.milliseconds() : kLateMoveMilliseconds, stop,
                         is_move);
    } catch (const Forfeit&) {
      throw Forfeit(fmt::format("answered {}, and gave no move as x,y", quote(reply)));
    }
  }

  std::vector<Point> ask_turn(ChildProcess& process, const Position& position, const Limits& limits,
                              const std::stop_token& stop) override {
    std::string reply = ask_move(process, request(position, limits), limits, stop);
    if (!is_point(reply)) {
      const std::string suggested(trim(reply.substr(reply.find(' '))));
      legal([&] { return gomocup::parse_point(suggested, rules()); });
      reply = process.ask("PLAY " + suggested + "\r\n", kToleranceMilliseconds, stop, is_point);
    }
    has_just_moved_ = true;
    const Point move = legal([&] { return gomocup::parse_point(reply, rules()); });
    if (known_ && known_->is_empty(move)) known_->put(move, position.to_move());
    return {move};
  }

  int rule_;
  // The board as the engine has it, once it has been asked in this game.
  std::optional<Board> known_;
  bool answers_about_ = false;
  bool has_just_moved_ = false;
};

}  // namespace

std::unique_ptr<Player> gomocup_player(const OutsideEngine& engine, const Rules& rules) {
  return std::make_unique<GomocupPlayer>(engine, rules);
}

}  // namespace tengen
