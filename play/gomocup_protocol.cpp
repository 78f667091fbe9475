#include <cmath>
#include <ostream>
#include <utility>

#include "game/protocol_notation.h"
#include "play/command_reader.h"
#include "play/game_clock.h"
#include "play/protocols.h"
#include "play/swap2.h"
#include "play/words.h"
#include "support/parallel.h"
#include "support/platform/system.h"
#include "support/text.h"

namespace tengen {
namespace {

// The protocol has no colours, only own stones and the opponent's. Until a move is asked for, they
// are kept on a board under these two.
constexpr Color kOwn = Color::Black;
constexpr Color kOpponent = Color::White;

class GomocupSession {
 public:
  GomocupSession(Engine& engine, int rule, std::istream& input)
      : engine_(engine), reader_(input, "yxstop stop", "end"), rule_(rule) {}

  void run(std::ostream& output) {
    while (const std::optional<Command> command = reader_.next()) {
      std::string reply;
      try {
        reply = answer(*command);
      } catch (const std::exception& error) {
        reply = "ERROR " + printable(error.what());
      }
      if (!reply.empty()) output << reply << '\n' << std::flush;
      if (stones_ && named_rules() && reader_.is_idle()) get_ahead();
    }
  }

 private:
  void get_ahead() {
    try {
      engine_.prepare(rules());
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // Nobody waits for an answer. If a move is asked for under these rules, it reports the fault.
    }
  }

  std::string answer(const Command& command) {
    command.check();
    const std::string& name = command.name;
    from_yixin_ = from_yixin_ || name.starts_with("yx");
    if (name == "about")
      return R"(name="Tengen", version=")" TENGEN_VERSION R"(", author="The Tengen authors")";
    if (name == "info") return set_info(command.arguments);
    if (name == "start" || name == "rectstart") return start(command);
    if (name == "restart") return restart(stones().rules());
    if (name == "begin") return move(stones(), command);
    if (name == "turn") return move(with_stone(stones(), command.arguments, kOpponent), command);
    if (name == "board") return move(read_board(), command);
    if (name == "swap2board") return swap2(command);
    if (name == "takeback") return take_back(command.arguments);
    if (name == "yxboard") {
      stones_ = read_board();
      return "";
    }
    if (name == "yxblock" || name == "yxblockundo") return block(name == "yxblock");
    if (name == "yxblockreset") {
      limits_.focus.excluded = {};
      return "";
    }
    if (name == "yxnbest")
      return move(stones(), command, parse_number(command.arguments, 1, kMaxPoints));
    if (name == "play") {
      stones_ = with_stone(stones(), command.arguments, kOwn);
      return gomocup::to_text(gomocup::parse_point(command.arguments, stones().rules()),
                              stones().rules());
    }
    return "UNKNOWN command " + quote(name);
  }

  const Board& stones() const {
    if (!stones_) throw InputError("START must come first");
    return *stones_;
  }

  // To Yixin-Board, 2 is Renju; to the protocol it is a continuous game.
  std::optional<Rules> named_rules() const {
    return gomocup::rules_of(from_yixin_ && rule_ == 2 ? 4 : rule_);
  }

  Rules rules() const {
    const std::optional<Rules> known = named_rules();
    if (!known) throw InputError("rule {} is not supported; the rules are 0, 1, 4, 8 and 9", rule_);
    return known->on_board_of(stones().rules());
  }

  std::string set_info(std::string_view arguments) {
    const std::vector<std::string_view> words = split(arguments, " \t");
    const std::optional<double> value =
        words.size() == 2 ? to_number<double>(words[1]) : std::nullopt;
    if (!value || std::isnan(*value)) return "";
    const std::string key = lower_case(words[0]);
    const double amount = std::clamp(*value, 0.0, 1e15);
    const auto count = [&](double most) {
      return static_cast<std::int64_t>(std::min(amount, most));
    };
    if (key == "timeout_turn") clock_.set_turn_limit(amount);
    if (key == "timeout_match") clock_.set_game_limit(amount);
    if (key == "time_increment") clock_.set_increment(amount);
    if (key == "time_left") clock_.set_time_left(amount);
    if (key == "max_memory") engine_.limit_memory(count(kMostMemory));
    if (key == "thread_num") engine_.use_threads(std::max<int>(count(available_cores()), 1));
    if (key == "pondering") engine_.set_pondering(amount >= 1);
    if (key == "rule") rule_ = static_cast<int>(std::clamp(*value, -1.0, 1e6));
    if (key == "max_node") limits_.nodes = amount >= 1 ? std::optional(count(1e15)) : std::nullopt;
    if (key == "max_depth")
      limits_.depth = amount >= 1 ? std::optional<int>(count(100)) : std::nullopt;
    return "";
  }

  std::string start(const Command& command) {
    const std::vector<std::string_view> sides = split(command.arguments, " \t,");
    const std::size_t fewest = command.name == "start" ? 1 : 2;
    stones_.reset();
    if (sides.size() < fewest || sides.size() > 2)
      throw InputError("expected START n or RECTSTART w,h");
    from_yixin_ = from_yixin_ || sides.size() > fewest;
    const int row = Rules().row_length;
    return restart(resized({}, parse_number(sides.front(), row, kMaxSide),
                           parse_number(sides.back(), row, kMaxSide)));
  }

  std::string restart(const Rules& size) {
    stones_ = Board(size);
    clock_.new_game();
    engine_.new_game();
    return "OK";
  }

  static Board with_stone(Board board, std::string_view text, Color owner) {
    const Point point = gomocup::parse_point(text, board.rules());
    if (!board.is_empty(point)) throw InputError("{} is taken", quote(text));
    board.put(point, owner);
    return board;
  }

  std::string take_back(std::string_view text) {
    Board board = stones();
    const Point point = gomocup::parse_point(text, board.rules());
    const std::optional<Color> owner = board.stone_at(point);
    if (!owner) throw InputError("there is no stone on {}", quote(text));
    board.remove(point, *owner);
    stones_ = board;
    return "OK";
  }

  // Reads up to DONE even after a bad line, so that the whole block gets one error.
  Board read_block(const std::function<Board(const Board&, std::string_view)>& add) {
    Board board(stones_ ? stones_->rules() : Rules());
    std::exception_ptr first_error;
    for (std::optional<Command> line; (line = reader_.next());) {
      if (line->name == "done") {
        stones();
        if (first_error) std::rethrow_exception(first_error);
        return board;
      }
      try {
        if (first_error) continue;
        line->check();
        board = add(board, trim(line->line()));
      } catch (const InputError&) {
        first_error = std::current_exception();
      }
    }
    throw InputError("the input ended before DONE");
  }

  Board read_board() {
    return read_block([](const Board& board, std::string_view line) {
      const std::size_t comma = std::min(line.rfind(','), line.size() - 1);
      const int owner = to_number<int>(line.substr(comma + 1)).value_or(0);
      if (owner != 1 && owner != 2) throw InputError("{} is not x,y,1 or x,y,2", quote(line));
      return with_stone(board, line.substr(0, comma), owner == 1 ? kOwn : kOpponent);
    });
  }

  // With the engine to move.
  Position position_of(const Board& stones) const {
    const Color own = stones.occupied().size() % 2 == 0 ? Color::Black : Color::White;
    Board board(rules());
    for (const Point point : stones.stones(kOwn)) board.put(point, own);
    for (const Point point : stones.stones(kOpponent)) board.put(point, opposite(own));
    Position position(board, own);
    if (position.is_over()) throw InputError("the game is over");
    return position;
  }

  // The points stay excluded, through new games too, until they are let in again.
  std::string block(bool excludes) {
    const PointSet points = read_block([](const Board& so_far, std::string_view line) {
                              const bool is_new =
                                  so_far.is_empty(gomocup::parse_point(line, so_far.rules()));
                              return is_new ? with_stone(so_far, line, kOwn) : so_far;
                            }).occupied();
    PointSet& excluded = limits_.focus.excluded;
    excluded = excludes ? excluded | points : excluded - points;
    return "";
  }

  Limits limits() const {
    Limits allowed = clock_.allowance();
    allowed.nodes = limits_.nodes;
    allowed.depth = limits_.depth;
    return allowed;
  }

  static std::string best_lines(const Decision& decision, std::size_t count, const Rules& rules) {
    std::string messages;
    for (std::size_t rank = 0; rank < std::min(count, decision.candidates.size()); ++rank) {
      const Candidate& candidate = decision.candidates[rank];
      messages +=
          fmt::format("MESSAGE ({}) {}:", rank + 1, verdict(candidate.value, candidate.proof));
      for (const Point point : candidate.line) messages += ' ' + gomocup::to_text(point, rules);
      messages += '\n';
    }
    return messages;
  }

  // With `lines`, it first tells so many of the best.
  std::string move(Board board, const Command& command, int lines = 0) {
    const Stopwatch thinking;
    // The stones stay even if there is no move to make, so that they can be taken back.
    stones_ = board;
    Limits allowed = limits();
    allowed.focus = {.excluded = limits_.focus.excluded, .lines = std::clamp(lines, 1, kMostLines)};
    const Decision decision = engine_.decide(position_of(board), allowed, command.stop);
    const Point point = decision.turn.front();
    board.put(point, kOwn);
    stones_ = board;
    clock_.spend(thinking.milliseconds());
    if (reader_.has_left()) return "";
    return best_lines(decision, lines, board.rules()) + gomocup::to_text(point, board.rules());
  }

  std::string swap2(const Command& command) {
    // The stones alternate from Black, and are read as if the engine will be White.
    Board board = read_block([](const Board& so_far, std::string_view line) {
      return with_stone(so_far, line, so_far.occupied().size() % 2 == 0 ? kOpponent : kOwn);
    });
    const Stopwatch thinking;
    const int count = board.occupied().size();
    std::string reply;
    if (count == 0) {
      for (const Point point : propose_swap2(engine_, rules(), limits(), command.stop)) {
        reply += (reply.empty() ? "" : " ") + gomocup::to_text(point, board.rules());
        board.put(point, board.occupied().size() % 2 == 0 ? kOwn : kOpponent);
      }
    } else if (count != 3 && count != 5) {
      throw InputError("SWAP2BOARD takes 0, 3 or 5 stones, not {}", count);
    } else if (const Point point =
                   answer_swap2(engine_, position_of(board), limits(), command.stop)) {
      reply = gomocup::to_text(point, board.rules());
      board.put(point, kOwn);
    } else {
      reply = "SWAP";
      const Board as_white = std::exchange(board, Board(board.rules()));
      for (const Color owner : kColors) {
        for (const Point stone : as_white.stones(owner)) board.put(stone, opposite(owner));
      }
    }
    stones_ = board;
    clock_.spend(thinking.milliseconds());
    return reader_.has_left() ? "" : reply;
  }

  // More would only be reserved, never used.
  static constexpr double kMostMemory = 4e9;

  Engine& engine_;
  CommandReader reader_;
  int rule_;
  bool from_yixin_ = false;
  // Absent before START.
  std::optional<Board> stones_;
  GameClock clock_;
  Limits limits_;
};

}  // namespace

void speak_gomocup(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output) {
  GomocupSession(engine, gomocup::rule_number(rules), input).run(output);
}

}  // namespace tengen
