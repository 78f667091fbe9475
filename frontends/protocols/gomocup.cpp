#include "frontends/protocols/gomocup.h"

#include <cmath>
#include <ostream>
#include <random>

#include "arena/players/negotiation.h"
#include "frontends/protocols/protocols.h"
#include "game/notation.h"
#include "game/protocol_notation.h"
#include "support/control_groups.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

// More memory would only be reserved, never used.
constexpr double kMostMemory = 4e9;
// Yixin-Board's `hash_size` is for the search alone, and this is for the rest.
constexpr double kBytesBesideHash = 32.0 * kMebibyte;

}  // namespace

void GomocupSession::run() {
  while (const std::optional<Command> command = reader_.next()) {
    std::string reply;
    try {
      reply = answer(*command);
    } catch (const std::exception& error) {
      reply = "ERROR " + printable(error.what());
    }
    if (!reply.empty()) output_ << reply << '\n' << std::flush;
    if (stones_ && named_rules() && reader_.is_idle()) prepare_while_idle();
  }
}

void GomocupSession::prepare_while_idle() {
  try {
    engine_.prepare(rules());
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // Nobody waits for an answer. If a move is asked for under these rules, it reports the error.
  }
}

std::string GomocupSession::answer(const Command& command) {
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
  if (name == "play") {
    stones_ = with_stone(stones(), command.arguments, kOwn);
    next_owner_ = kOpponent;
    return gomocup::to_text(gomocup::parse_point(command.arguments, stones().rules()),
                            stones().rules());
  }
  return answer_yixin(command).value_or("UNKNOWN command " + quote(name));
}

const Board& GomocupSession::stones() const {
  if (!stones_) throw InputError("START must come first");
  return *stones_;
}

// To Yixin-Board, 2 is Renju; to the protocol it is a continuous game.
std::optional<Rules> GomocupSession::named_rules() const {
  return gomocup::rules_of(from_yixin_ && rule_ == 2 ? 4 : rule_);
}

Rules GomocupSession::rules() const {
  const std::optional<Rules> known = named_rules();
  if (!known) throw InputError("rule {} is not supported; the rules are 0, 1, 4, 8 and 9", rule_);
  return known->on_board_of(stones().rules());
}

std::string GomocupSession::set_info(std::string_view arguments) {
  const std::vector<std::string_view> words = split(arguments, " \t");
  const std::optional<double> value =
      words.size() == 2 ? to_number<double>(words[1]) : std::nullopt;
  if (!value || std::isnan(*value)) return "";
  const std::string key = lower_case(words[0]);
  const double amount = std::clamp(*value, 0.0, 1e15);
  const auto count = [&](double most) { return static_cast<std::int64_t>(std::min(amount, most)); };
  if (key == "timeout_turn") clock_.set_turn_limit(amount);
  if (key == "timeout_match") clock_.set_game_limit(amount);
  if (key == "time_increment") clock_.set_increment(amount);
  if (key == "time_left") clock_.set_time_left(amount);
  if (key == "max_memory") engine_.limit_memory(count(kMostMemory));
  if (key == "hash_size" && from_yixin_)
    engine_.limit_memory(
        static_cast<std::size_t>(std::min(1024 * amount + kBytesBesideHash, kMostMemory)));
  if (key == "thread_num") engine_.use_threads(std::max<int>(count(usable_cores()), 1));
  if (key == "pondering") engine_.set_pondering(amount >= 1);
  if (key == "show_detail") shows_progress_ = amount >= 1;
  if (key == "rule") rule_ = static_cast<int>(std::clamp(*value, -1.0, 1e6));
  if (key == "max_node") limits_.nodes = amount >= 1 ? std::optional(count(1e15)) : std::nullopt;
  if (key == "max_depth")
    limits_.depth = amount >= 1 ? std::optional<int>(count(100)) : std::nullopt;
  return "";
}

std::string GomocupSession::start(const Command& command) {
  std::vector<std::string_view> sides = split(command.arguments, " \t,");
  const std::size_t fewest = command.name == "start" ? 1 : 2;
  const std::optional<Board> before = std::exchange(stones_, std::nullopt);
  if (sides.size() < fewest || sides.size() > 2)
    throw InputError("expected START n or RECTSTART w,h");
  const bool is_yixins = sides.size() > fewest;
  from_yixin_ = from_yixin_ || is_yixins;
  // Yixin-Board's points are row and column, which are x and y on the transposed board.
  if (is_yixins) std::swap(sides.front(), sides.back());
  const int row = Rules().row_length;
  const Rules size = resized({}, parse_number(sides.front(), row, kMaxSide),
                             parse_number(sides.back(), row, kMaxSide));
  if (!is_yixins || !before) return restart(size);
  // Yixin-Board sends START before each position, so the search graph is kept.
  stones_ = Board(size);
  clock_.new_game();
  return "OK";
}

std::string GomocupSession::restart(const Rules& size) {
  stones_ = Board(size);
  clock_.new_game();
  engine_.new_game();
  return "OK";
}

Board GomocupSession::with_stone(Board board, std::string_view text, Color owner) {
  const Point point = gomocup::parse_point(text, board.rules());
  if (!board.is_empty(point)) throw InputError("{} is taken", quote(text));
  board.put(point, owner);
  return board;
}

std::string GomocupSession::take_back(std::string_view text) {
  Board board = stones();
  const Point point = gomocup::parse_point(text, board.rules());
  const std::optional<Color> owner = board.stone_at(point);
  if (!owner) throw InputError("there is no stone on {}", quote(text));
  board.remove(point, *owner);
  stones_ = board;
  next_owner_ = *owner;
  return "OK";
}

void GomocupSession::read_block(const std::function<void(std::string_view)>& take) {
  std::exception_ptr first_error;
  for (std::optional<Command> line; (line = reader_.next());) {
    if (line->name == "done") {
      stones();
      if (first_error) std::rethrow_exception(first_error);
      return;
    }
    try {
      if (first_error) continue;
      line->check();
      take(trim(line->line()));
    } catch (const InputError&) {
      first_error = std::current_exception();
    }
  }
  throw InputError("the input ended before DONE");
}

std::vector<Point> GomocupSession::read_points() {
  std::vector<Point> points;
  read_block([&](std::string_view line) {
    if (std::ssize(points) == 2 * kMaxPoints)
      throw InputError("there are more points than any board has");
    points.push_back(gomocup::parse_point(line, stones().rules()));
  });
  return points;
}

Board GomocupSession::read_board() {
  Board board(stones_ ? stones_->rules() : Rules());
  read_block([&](std::string_view line) {
    const std::size_t comma = std::min(line.rfind(','), line.size() - 1);
    const int owner = to_number<int>(line.substr(comma + 1)).value_or(0);
    if (owner != 1 && owner != 2) throw InputError("{} is not x,y,1 or x,y,2", quote(line));
    board = with_stone(board, line.substr(0, comma), owner == 1 ? kOwn : kOpponent);
  });
  return board;
}

Position GomocupSession::position_of(const Board& stones) const {
  const Color own = stones.occupied().size() % 2 == 0 ? Color::Black : Color::White;
  Board board(rules());
  for (const Point point : stones.stones(kOwn)) board.put(point, own);
  for (const Point point : stones.stones(kOpponent)) board.put(point, opposite(own));
  Position position(board, own);
  if (position.is_over()) throw InputError("the game is over");
  return position;
}

Limits GomocupSession::limits() const {
  Limits allowed = clock_.allowance();
  allowed.nodes = limits_.nodes;
  allowed.depth = limits_.depth;
  return allowed;
}

std::string GomocupSession::move(Board board, const Command& command, int lines) {
  const Stopwatch thinking;
  // The stones stay even if there is no move to make, so that they can be taken back.
  stones_ = board;
  next_owner_ = kOwn;
  Limits allowed = limits();
  allowed.focus = {.excluded = blocked_points(board), .lines = std::clamp(lines, 1, kMostLines)};
  std::function<void(const Decision&)> on_progress;
  if (shows_progress_) on_progress = [this](const Decision& so_far) { show_progress(so_far); };
  const Decision decision = engine_.decide(position_of(board), allowed, command.stop, on_progress);
  const Point point = decision.turn.front();
  board.put(point, kOwn);
  stones_ = board;
  next_owner_ = kOpponent;
  clock_.spend(thinking.milliseconds());
  if (reader_.has_quit()) return "";
  if (shows_progress_) show_progress(decision);
  return best_lines(decision, std::max(lines, shows_progress_ ? 1 : 0)) +
         gomocup::to_text(point, board.rules());
}

void GomocupSession::run_budgeted(const Command& command,
                                  const std::function<void(BudgetedSearch)>& use) {
  // Yixin-Board's levels allow over half an hour for a turn, and it cannot interrupt every step.
  constexpr double kMostMilliseconds = 20'000;
  const Stopwatch thinking;
  Limits allowed = engine_.tightened(limits());
  allowed.cap_time(kMostMilliseconds);
  const double time = allowed.milliseconds.value_or(0);
  const SearchFunction decide = [&](const Position& position, const Limits& part) {
    return engine_.decide(position, part, command.stop);
  };
  engine_.wait_until_ready(rules(), time / 2);
  allowed.milliseconds = std::max(time - thinking.milliseconds(), 0.0);
  use(BudgetedSearch(decide, allowed, std::random_device()()));
  clock_.spend(thinking.milliseconds());
}

std::vector<std::string> GomocupSession::negotiate_in(const Opening& opening,
                                                      const Command& command) {
  std::vector<std::string> words;
  run_budgeted(command,
               [&](BudgetedSearch search) { words = negotiate(opening, std::move(search)); });
  return words;
}

Opening GomocupSession::swap2_after(std::span<const Point> stones) const {
  Opening opening(OpeningRule::Swap2, rules());
  for (const Point stone : stones) {
    if (opening.step() == Opening::Step::Colour) opening.take("add");
    opening.take(to_string(stone));
  }
  return opening;
}

std::string GomocupSession::swap2(const Command& command) {
  std::vector<Point> placed = read_points();
  const std::size_t given = placed.size();
  if (given != 0 && given != 3 && given != 5)
    throw InputError("SWAP2BOARD takes 0, 3 or 5 stones, not {}", given);
  const Opening opening = swap2_after(placed);
  if (given == 0) {
    for (const std::string& word : negotiate_in(opening, command))
      placed.push_back(parse_points(word, rules()).front());
  } else {
    // One search tells both which side to take and, for White, the move.
    const Stopwatch thinking;
    const Decision decision = engine_.decide(opening.position(), limits(), command.stop);
    if (decision.value.value_or(0) >= 0) placed.push_back(decision.turn.front());
    clock_.spend(thinking.milliseconds());
  }
  // The engine has the last stone's colour.
  Board board(stones().rules());
  std::string reply;
  for (std::size_t index = 0; index < placed.size(); ++index) {
    board.put(placed[index], (placed.size() - index) % 2 == 1 ? kOwn : kOpponent);
    if (index >= given)
      reply += (reply.empty() ? "" : " ") + gomocup::to_text(placed[index], board.rules());
  }
  stones_ = board;
  next_owner_ = kOpponent;
  if (reader_.has_quit()) return "";
  return reply.empty() ? "SWAP" : reply;
}

void speak_gomocup(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output) {
  GomocupSession(engine, gomocup::rule_number(rules), input, output).run();
}

}  // namespace tengen
