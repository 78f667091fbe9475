#include "arena/players/outside/outside_player.h"

#include <cmath>
#include <utility>

#include "arena/players/clock.h"
#include "arena/players/entrant.h"
#include "arena/players/outside/child_process.h"
#include "game/protocol_notation.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kStartMilliseconds = 10'000;
constexpr double kToleranceMilliseconds = 3'000;
constexpr double kUntimedMilliseconds = 300'000;
// How long to wait for a move after an engine without a time limit has answered something else.
constexpr double kLateMoveMilliseconds = 10'000;
constexpr double kPingMilliseconds = 20;
constexpr int kMostPings = 250;

bool are_two_numbers(std::span<const std::string_view> words) {
  return words.size() == 2 && to_number<std::int64_t>(words[0]) &&
         to_number<std::int64_t>(words[1]);
}

template <class Parse>
auto legal(const Parse& parse) {
  try {
    return parse();
  } catch (const InputError& error) {
    throw Forfeit(fmt::format("gave an illegal move: {}", error.what()));
  }
}

class OutsidePlayer : public Player {
 public:
  OutsidePlayer(OutsideEngine engine, const Rules& rules, std::string quit_command)
      : engine_(std::move(engine)), rules_(rules), quit_command_(std::move(quit_command)) {}

  void new_game(std::uint64_t /*seed*/) override { ready_ = false; }

  void get_ready(const std::stop_token& stop) override {
    if (process_) wait_until_listening(*process_, stop);
    if (ready_) return;
    if (process_ && can_restart_) can_restart_ = restarts(*process_, stop);
    if (!process_ || !can_restart_) {
      process_.reset();
      start(process_.emplace(engine_.program, engine_.arguments, quit_command_), stop);
    }
    ready_ = true;
  }

  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override {
    ready_ = ready_ && can_follow(position);
    get_ready(stop);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    return {.turn = ask_turn(*process_, position, limits, stop)};
  }

 protected:
  const OutsideEngine& engine() const { return engine_; }
  const Rules& rules() const { return rules_; }

  // How long to wait for a move, or nothing if no time is set.
  std::optional<double> move_timeout(const Limits& limits) const {
    std::optional<double> timeout = engine_.timeout_milliseconds;
    if (!timeout && limits.milliseconds) timeout = *limits.milliseconds + kToleranceMilliseconds;
    if (!limits.clock) return timeout;
    return std::min(timeout.value_or(limits.clock->left), limits.clock->left);
  }

 private:
  virtual void wait_until_listening(ChildProcess& /*process*/, const std::stop_token& /*stop*/) {}
  // `start` begins a game in a new process, and `restart` in one that has already played.
  virtual void start(ChildProcess& process, const std::stop_token& stop) = 0;
  virtual void restart(ChildProcess& process, const std::stop_token& stop) { start(process, stop); }
  // Whether it can be asked about this position without beginning a new game.
  virtual bool can_follow(const Position& /*position*/) const { return true; }
  virtual std::vector<Point> ask_turn(ChildProcess& process, const Position& position,
                                      const Limits& limits, const std::stop_token& stop) = 0;

  // Some engines exit after a game, or cannot begin another.
  bool restarts(ChildProcess& process, const std::stop_token& stop) {
    try {
      restart(process, stop);
      return true;
    } catch (const Forfeit&) {
      return false;
    }
  }

  OutsideEngine engine_;
  Rules rules_;
  std::string quit_command_;
  std::optional<ChildProcess> process_;
  bool ready_ = false;
  bool can_restart_ = true;
};

class GomocupPlayer final : public OutsidePlayer {
 public:
  GomocupPlayer(const OutsideEngine& engine, const Rules& rules)
      : OutsidePlayer(engine, rules, "END\r\n"), rule_(gomocup::rule_number(rules)) {}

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

class Connect6Player final : public OutsidePlayer {
 public:
  Connect6Player(const OutsideEngine& engine, const Rules& rules)
      : OutsidePlayer(engine, rules, "quit\n") {}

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

std::filesystem::path engine_program(const std::string& path) { return find_program(path); }

std::unique_ptr<Player> gomocup_player(const OutsideEngine& engine, const Rules& rules) {
  return std::make_unique<GomocupPlayer>(engine, rules);
}

std::unique_ptr<Player> connect6_player(const OutsideEngine& engine, const Rules& rules) {
  if (rules != parse_rules("connect6")) {
    throw InputError("the Connect6 protocol is for connect6 on 19x19, not {}", to_string(rules));
  }
  return std::make_unique<Connect6Player>(engine, rules);
}

}  // namespace tengen
