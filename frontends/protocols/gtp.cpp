// The Go Text Protocol, version 2, for any game. The texts of its errors are the specification's.
#include <fmt/ranges.h>

#include <map>
#include <ostream>

#include "frontends/protocols/gtp_clock.h"
#include "frontends/protocols/protocols.h"
#include "game/games/games.h"
#include "game/mechanics.h"
#include "game/notation.h"
#include "game/protocol_notation.h"
#include "game/records/record_file.h"
#include "support/line_input.h"
#include "support/text.h"

namespace tengen {
namespace {

using Words = std::span<const std::string_view>;

// Returns the result of `attempt`, but replaces its error by the protocol's own.
template <class Attempt>
auto or_fail(std::string_view message, const Attempt& attempt) {
  try {
    return attempt();
  } catch (const InputError&) {
    throw InputError("{}", message);
  }
}

int gtp_integer(std::string_view word) {
  const std::optional<int> number = to_number<int>(word);
  if (number < 0) throw InputError("syntax error");
  return number.value_or(0);
}

Color gtp_color(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == "b" || lower == "black") return Color::Black;
  if (lower == "w" || lower == "white") return Color::White;
  throw InputError("syntax error");
}

// The specification's fixed handicap, or as many of its stones as the board has places for.
std::vector<Point> handicap_points(const Rules& rules, int wanted) {
  const int side = rules.width;
  if (side != rules.height || side < 7) return {};
  const int count = std::min(wanted, side % 2 == 1 && side > 7 ? 9 : 4);
  const int low = side < 13 ? 2 : 3;
  const int high = side - 1 - low;
  const int middle = side / 2;
  std::vector<Point> points = {{low, low},    {high, high},   {low, high},   {high, low},
                               {low, middle}, {high, middle}, {middle, low}, {middle, high}};
  points.resize(count > 4 ? count / 2 * 2 : count);
  if (std::ssize(points) < count) points.emplace_back(middle, middle);
  return points;
}

// The controller may have either side move at any time, and may play on after two passes in Go.
Position with_turn_of(Position position, Color color) {
  if (position.must_pass() && position.to_move() != color) position.play(kPassMove);
  const bool is_open = !position.is_over() || is_go(position.rules());
  return is_open && !position.is_turn_of(color) ? position.restarted(color) : position;
}

Position after_gtp_move(const Position& before, Color color, Point move) {
  if (move == kPassMove && before.is_over()) return before;
  Position position = with_turn_of(before, color);
  if (move == kPassMove && position.rules().is_free()) return {position.board(), opposite(color)};
  play_checked(position, move);
  return position;
}

class GtpSession {
 public:
  GtpSession(Engine& engine, const Rules& rules)
      : engine_(engine), start_(rules), position_(rules) {
    engine.prepare(rules);
  }

  std::string answer(std::string_view name, Words arguments) {
    const auto command = commands_.find(name);
    if (command == commands_.end()) throw InputError("unknown command");
    const auto& [least_arguments, run] = command->second;
    if (arguments.size() < least_arguments) throw InputError("syntax error");
    return run(arguments);
  }

 private:
  struct Handler {
    std::size_t least_arguments;
    std::function<std::string(Words)> run;
  };

  const Rules& rules() const { return position_.rules(); }

  std::string begin(const Position& start) {
    engine_.prepare(start.rules());
    engine_.new_game();
    position_ = start_ = start;
    moves_.clear();
    for (GtpClock& clock : clocks_) clock.restart();
    return "";
  }

  void replay() {
    position_ = start_;
    for (const auto& [color, move] : moves_) position_ = after_gtp_move(position_, color, move);
  }

  std::string play(Color color, Point move) {
    position_ = or_fail("illegal move", [&] { return after_gtp_move(position_, color, move); });
    moves_.emplace_back(color, move);
    return "";
  }

  std::string read_and_play(Words words) {
    const Color color = gtp_color(words[0]);
    std::string move(words[1]);
    if (rules().moves_pieces() && words.size() > 2) move += words[2];
    if (!gtp::is_like_a_move(move)) throw InputError("syntax error");
    return play(color, or_fail("illegal move", [&] { return gtp::parse_move(move, rules()); }));
  }

  Point choose(Color color) {
    const Position position = with_turn_of(position_, color);
    if (position.is_over()) return kPassMove;
    return engine_.decide(position, clocks_[index_of(color)].allowance(), {}).turn.front();
  }

  std::string generate(Color color) {
    const Stopwatch stopwatch;
    const Point move = choose(color);
    play(color, move);
    clocks_[index_of(color)].spend(stopwatch.milliseconds());
    return gtp::to_text(move, rules());
  }

  std::string undo() {
    if (moves_.empty()) throw InputError("cannot undo");
    moves_.pop_back();
    replay();
    return "";
  }

  std::string set_komi(std::string_view word) {
    if (!std::isfinite(to_number<double>(word).value_or(NAN))) throw InputError("syntax error");
    if (!is_go(rules())) return "";
    Board board(with_komi(rules(), word));
    board.replace_stones(start_.state().stones);
    start_ = Position(board, start_.to_move());
    replay();
    return "";
  }

  void check_takes_handicap() const {
    if (!position_.board().occupied().empty()) throw InputError("board not empty");
  }

  std::string place_handicap(std::span<const Point> points) {
    Board board(rules());
    for (const Point point : points) board.put(point, Color::Black);
    position_ = start_ = Position(board, Color::White);
    moves_.clear();
    return gtp::to_text(points, rules());
  }

  std::string choose_handicap(std::string_view word, bool may_be_fewer) {
    const int count = gtp_integer(word);
    check_takes_handicap();
    std::vector<Point> points = handicap_points(rules(), count);
    if (points.empty() && may_be_fewer) points = {rules().centre(), {0, 0}};
    if (count < 2 || count >= rules().area() || (!may_be_fewer && std::ssize(points) < count))
      throw InputError("invalid number of stones");
    return place_handicap(points);
  }

  std::string take_handicap(Words words) {
    if (!std::ranges::all_of(words, gtp::is_like_a_move)) throw InputError("syntax error");
    check_takes_handicap();
    or_fail("bad vertex list", [&] {
      std::vector<Point> points;
      for (const std::string_view word : words) points.push_back(gtp::parse_move(word, rules()));
      const int count = (PointSet::of(points) & position_.board().points()).size();
      if (count < 2 || count < std::ssize(points)) throw InputError("too few, twice or a pass");
      return place_handicap(points);
    });
    return "";
  }

  std::string load(Words words) {
    const int before = words.size() > 1 ? gtp_integer(words[1]) : std::numeric_limits<int>::max();
    std::optional<Record> game;
    Position end = or_fail("cannot load file", [&] {
      if (words[0] == "-") throw InputError("the input is for commands");
      read_records(path_of(words[0]), {rules(), true}, [&](const Record& record) {
        if (!game) game = record;
      });
      const Record& first = game.value();  // NOLINT(bugprone-unchecked-optional-access)
      if (before > first.move_count) return first.last_position();
      return first.position_at(first.tree.parent(first.move_nodes()[std::max(before, 1) - 1]));
    });
    begin(end.after_moves(0));
    for (int index = 0; index < end.move_count(); ++index)
      play(end.mover_of(index), end.moves()[index]);
    return "";
  }

  std::string final_score() const {
    if (position_.is_over()) return result_value(position_);
    const std::optional<float> lead =
        rules().has_mechanics() ? rules().mechanics->lead(position_) : std::nullopt;
    if (!lead) throw InputError("cannot score");
    return *lead == 0 ? "0" : fmt::format("{}+{}", *lead > 0 ? 'B' : 'W', std::abs(*lead));
  }

  // By the rules, every stone that is left on the board is alive.
  std::string stones_with_status(std::string_view status) const {
    if (status == "dead" || status == "seki") return "";
    if (status != "alive") throw InputError("syntax error");
    std::vector<Point> stones;
    for (const Point stone : position_.board().occupied()) stones.push_back(stone);
    return gtp::to_text(stones, rules());
  }

  std::string set_time(Words words) {
    clocks_.fill(
        {1000.0 * gtp_integer(words[0]), 1000.0 * gtp_integer(words[1]), gtp_integer(words[2])});
    return "";
  }

  std::string report_time(Words words) {
    clocks_[index_of(gtp_color(words[0]))].report(1000.0 * gtp_integer(words[1]),
                                                  gtp_integer(words[2]));
    return "";
  }

  std::string resize(std::string_view word) {
    const int side = gtp_integer(word);
    return begin(
        Position(or_fail("unacceptable size", [&] { return resized(rules(), side, side); })));
  }

  std::string list_commands() const {
    std::vector<std::string_view> names;
    names.reserve(commands_.size());
    for (const auto& command : commands_) names.push_back(command.first);
    return fmt::format("{}", fmt::join(names, "\n"));
  }

  Engine& engine_;
  Position start_;
  Position position_;
  // The moves since `start_`, as the controller has them.
  std::vector<std::pair<Color, Point>> moves_;
  std::array<GtpClock, 2> clocks_;
  const std::map<std::string_view, Handler> commands_ = {
      {"protocol_version", {0, [](Words) { return "2"; }}},
      {"name", {0, [](Words) { return "Tengen"; }}},
      {"version", {0, [](Words) { return TENGEN_VERSION; }}},
      {"known_command",
       {1, [this](Words words) { return commands_.contains(words[0]) ? "true" : "false"; }}},
      {"list_commands", {0, [this](Words) { return list_commands(); }}},
      {"quit", {0, [](Words) { return ""; }}},
      {"boardsize", {1, [this](Words words) { return resize(words[0]); }}},
      {"clear_board", {0, [this](Words) { return begin(Position(rules())); }}},
      {"komi", {1, [this](Words words) { return set_komi(words[0]); }}},
      {"fixed_handicap", {1, [this](Words words) { return choose_handicap(words[0], false); }}},
      {"place_free_handicap", {1, [this](Words words) { return choose_handicap(words[0], true); }}},
      {"set_free_handicap", {0, [this](Words words) { return take_handicap(words); }}},
      {"play", {2, [this](Words words) { return read_and_play(words); }}},
      {"genmove", {1, [this](Words words) { return generate(gtp_color(words[0])); }}},
      {"reg_genmove",
       {1, [this](Words words) { return gtp::to_text(choose(gtp_color(words[0])), rules()); }}},
      {"undo", {0, [this](Words) { return undo(); }}},
      {"time_settings", {3, [this](Words words) { return set_time(words); }}},
      {"time_left", {3, [this](Words words) { return report_time(words); }}},
      {"final_score", {0, [this](Words) { return final_score(); }}},
      {"final_status_list", {1, [this](Words words) { return stones_with_status(words[0]); }}},
      {"loadsgf", {1, [this](Words words) { return load(words); }}},
      {"showboard", {0, [this](Words) {
                       return '\n' + draw_board(position_, gtp::kColumns) +
                              describe_state(position_);
                     }}}};
};

// Removes control characters and any comment.
std::string cleaned_gtp_line(std::string_view line) {
  std::string text(without_byte_order_mark(line.substr(0, line.find('#'))));
  std::erase_if(text,
                [](unsigned char sign) { return (sign < ' ' && sign != '\t') || sign == 127; });
  return text;
}

}  // namespace

void speak_gtp(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output) {
  GtpSession session(engine, rules);
  for (bool quits = false; !quits; output << std::flush) {
    std::string id;
    try {
      const std::optional<std::string> line = read_line(input);
      if (!line) return;
      const std::string text = cleaned_gtp_line(*line);
      std::vector<std::string_view> words = split(text, " \t");
      if (words.empty()) continue;
      if (words[0].find_first_not_of("0123456789") == std::string_view::npos) {
        id = words[0];
        words.erase(words.begin());
      }
      if (words.empty()) throw InputError("unknown command");
      const std::string reply = session.answer(words[0], Words(words).subspan(1));
      output << '=' << id << ' ' << reply << "\n\n";
      quits = words[0] == "quit";
    } catch (const std::exception& error) {
      output << '?' << id << ' ' << printable(error.what()) << "\n\n";
    }
  }
}

}  // namespace tengen
