// Yixin-Board's commands, as its source sends them and reads their answers. It writes a point as
// row and column; `start` transposes the board so that those are the protocol's x and y.
#include <ostream>

#include "frontends/analysis/words.h"
#include "frontends/protocols/gomocup.h"
#include "game/notation.h"
#include "game/protocol_notation.h"
#include "support/control_groups.h"
#include "support/text.h"

namespace tengen {
namespace {

// Yixin-Board's evaluations are integers.
constexpr float kYixinValueScale = 1000;
constexpr std::size_t kMovesShown = 8;
constexpr std::size_t kMostBlockedPaths = 10'000;

// A database command is followed by a block of points, and a file command by a file's name.
constexpr std::string_view kDatabaseCommands =
    "yxquerydatabaseall yxquerydatabaseone yxdeletedatabaseall yxdeletedatabaseone "
    "yxsetbestmovedatabase yxclearbestmovedatabase yxeditlabeldatabase yxedittvddatabase";
constexpr std::string_view kFileCommands =
    "yxsetdatabase yxhashdump yxhashload yxdbtopos yxdbtotxt yxtxttodb";

std::string row_and_column(Point point, const Rules& rules) {
  return fmt::format("{} {}", point.x(), rules.height - 1 - point.y());
}

// Names the points by the coordinates that Yixin-Board draws around its board.
std::string labels_of(std::span<const Point> line, const Rules& rules) {
  std::string text;
  for (const Point point : line) {
    const Point shown(rules.height - 1 - point.y(), rules.width - 1 - point.x());
    text += ' ' + upper_case(to_string(shown));
  }
  return text;
}

// Returns a line for each of the stones, numbered from `first`.
std::string stone_messages(std::string_view rule, int first, std::span<const std::string> stones,
                           const Rules& rules) {
  std::string lines;
  for (const std::string& stone : stones) {
    lines += fmt::format("MESSAGE {} MOVE{} {}\n", rule, first++,
                         row_and_column(parse_points(stone, rules).front(), rules));
  }
  return std::string(trim(lines));
}

}  // namespace

std::optional<std::string> GomocupSession::answer_yixin(const Command& command) {
  const std::string& name = command.name;
  const auto step_of = [&](std::string_view stem) {
    return name.starts_with(stem) ? to_number<int>(name.substr(stem.size())).value_or(0) : 0;
  };
  if (name == "yxshowforbid") return forbidden_points();
  if (name == "yxnbest")
    return move(stones(), command, parse_number(command.arguments, 1, kMaxPoints));
  if (name == "yxsearchdefend") return move(stones(), command, kMostLines);
  if (name == "yxbalanceone" || name == "yxbalancetwo")
    return balance(command, name == "yxbalanceone" ? 1 : 2);
  if (const int step = step_of("yxswap2step"); step >= 1 && step <= 3)
    return yixin_swap2(command, step);
  if (const int step = step_of("yxsoosorvstep"); step >= 1 && step <= 6)
    return yixin_soosyrv(command, step);
  if (name == "yxshowinfo") {
    shows_progress_ = true;
    return fmt::format("MESSAGE INFO MAX_THREAD_NUM {}", usable_cores());
  }
  if (is_one_of(name, kFileCommands)) {
    reader_.next();
    return "MESSAGE Tengen keeps no database or table in a file.";
  }
  if (name == "yxboard") {
    stones_ = read_board();
    next_owner_ = kOwn;
  } else if (name == "yxblock" || name == "yxblockundo") {
    block(name == "yxblock");
  } else if (name == "yxblockpath" || name == "yxblockpathundo") {
    block_path(name == "yxblockpath");
  } else if (name == "yxblockreset") {
    limits_.focus.excluded = {};
  } else if (name == "yxblockpathreset") {
    blocked_paths_.clear();
  } else if (name == "yxhashclear") {
    engine_.new_game();
  } else if (is_one_of(name, kDatabaseCommands)) {
    read_block([](std::string_view) {});
  } else if (name != "yxdraw" && name != "yxresign") {
    return std::nullopt;
  }
  return "";
}

// Lists Black's forbidden points if Black is to move.
std::string GomocupSession::forbidden_points() const {
  std::string reply = "FORBID ";
  Board board(rules());
  for (const Color owner : kColors) {
    for (const Point point : stones().stones(owner))
      board.put(point, owner == next_owner_ ? Color::Black : Color::White);
  }
  if (board.rules().fouls != nullptr && board.occupied().size() % 2 == 0) {
    const PointSet forbidden = board.rules().fouls->forbidden_points(board);
    for (const Point point : forbidden)
      reply += fmt::format("{:02}{:02}", point.x(), board.rules().height - 1 - point.y());
  }
  return reply + '.';
}

// The points stay excluded, through new games too, until they are unblocked.
void GomocupSession::block(bool excludes) {
  for (const Point point : read_points())
    excludes ? limits_.focus.excluded.insert(point) : limits_.focus.excluded.erase(point);
}

void GomocupSession::block_path(bool excludes) {
  const std::vector<Point> path = read_points();
  std::erase(blocked_paths_, path);
  if (!excludes || path.empty()) return;
  if (blocked_paths_.size() == kMostBlockedPaths)
    throw InputError("there is a limit of {} blocked paths", kMostBlockedPaths);
  blocked_paths_.push_back(path);
}

PointSet GomocupSession::blocked_points(const Board& board) const {
  PointSet blocked = limits_.focus.excluded;
  for (const std::vector<Point>& path : blocked_paths_) {
    bool leads_here = std::ssize(path) == board.occupied().size() + 1;
    for (std::size_t back = 1; leads_here && back < path.size(); ++back)
      leads_here =
          board.stone_at(path[path.size() - 1 - back]) == (back % 2 == 0 ? kOwn : kOpponent);
    if (leads_here) blocked.insert(path.back());
  }
  return blocked;
}

void GomocupSession::show_progress(const Decision& decision) {
  const Rules& size = stones().rules();
  const auto tell = [&](std::string_view kind, const std::string& text) {
    output_ << fmt::format("MESSAGE REALTIME {}{}\n", kind, text);
  };
  tell("REFRESH", "");
  for (std::size_t rank = 0; const Candidate& candidate : decision.candidates) {
    const std::string point = gomocup::to_text(candidate.move, size);
    if (candidate.proof.is_loss()) {
      tell("LOSE ", point);
    } else if (rank++ < kMovesShown && candidate.visits > 0) {
      tell("POS ", point);
      if (rank > 1) tell("DONE ", point);
    }
  }
  if (decision.value) tell("VAL ", std::to_string(std::lround(kYixinValueScale * *decision.value)));
  if (!decision.candidates.empty()) tell("PV", labels_of(decision.candidates.front().line, size));
  tell("BEST ", gomocup::to_text(decision.turn.front(), size));
  output_.flush();
}

std::string GomocupSession::best_lines(const Decision& decision, std::size_t count) const {
  std::string messages;
  for (std::size_t rank = 0; rank < std::min(count, decision.candidates.size()); ++rank) {
    const Candidate& candidate = decision.candidates[rank];
    messages += fmt::format(
        "MESSAGE ({}) {} {}:{}\n", rank + 1, gomocup::to_text(candidate.move, stones().rules()),
        verdict(candidate.value, candidate.proof), labels_of(candidate.line, stones().rules()));
  }
  return messages;
}

// The argument is the lead that the side to move is to be left with.
std::string GomocupSession::balance(const Command& command, int count) {
  Position position = position_of(stones());
  const float lead = std::clamp(to_number<float>(command.arguments).value_or(0), -kYixinValueScale,
                                kYixinValueScale) /
                     kYixinValueScale;
  const float wanted = position.to_move() == Color::Black ? lead : -lead;
  std::string reply;
  Board board = stones();
  run_budgeted(command, [&](BudgetedSearch search) {
    for (int stone = 0; stone < count && !position.is_over(); ++stone) {
      const PointSet allowed = position.legal_moves() - blocked_points(stones());
      if (allowed.empty()) throw InputError("every move is excluded");
      const Point point = search.most_even(position, allowed, wanted, 1.0 / count);
      position.play(point);
      next_owner_ = opposite(kColors[stone]);
      board.put(point, kColors[stone]);
      reply += (stone == 0 ? "" : " ") + gomocup::to_text(point, board.rules());
    }
  });
  stones_ = board;
  return reply;
}

std::string GomocupSession::yixin_swap2(const Command& command, int step) {
  if (step == 1) return stone_messages("SWAP2", 1, negotiate_in(swap2_after({}), command), rules());
  // The stones came with `yxboard`. The order within each colour does not matter.
  const Board given = position_of(stones()).board();
  const int count = step == 2 ? 3 : 5;
  if (given.stones(Color::Black).size() != count / 2 + 1 || given.occupied().size() != count)
    throw InputError("{} takes {} stones, Black's first", command.name, count);
  std::vector<Point> in_turn(count);
  for (int stone = 0; stone < count; ++stone)
    in_turn[stone] = given.stones(kColors[stone % 2]).nth(stone / 2);
  const bool takes_black = negotiate_in(swap2_after(in_turn), command).front() == "black";
  return fmt::format("MESSAGE SWAP2 SWAP{} {}", step - 1, takes_black ? "YES" : "NO");
}

std::string GomocupSession::yixin_soosyrv(const Command& command, int step) {
  const std::vector<Point> given = step == 1 ? std::vector<Point>() : read_points();
  const int offers = step == 6 ? static_cast<int>(given.size()) - 4
                               : to_number<int>(command.arguments).value_or(0);
  const std::size_t placed = step == 1 ? 0 : std::min(step / 2 + 2, 4);
  if (step == 6 ? given.size() <= placed : given.size() != placed)
    throw InputError("{} does not take {} stones", command.name, given.size());
  const Rules played = rules();
  Opening opening(OpeningRule::Soosyrv8, played);
  // Which seat has which colour changes nothing from here on.
  for (std::size_t stone = 0; stone < placed; ++stone) {
    opening.take(to_string(given[stone]));
    if (stone == 2 && step > 2) opening.take("white");
  }
  if (step > 3) opening.take(std::to_string(offers));
  if (step > 4) opening.take("black");
  if (step == 6) {
    // Yixin-Board lets a person offer symmetrical stones, and waits for an answer all the same.
    Point pick;
    run_budgeted(command, [&](BudgetedSearch search) {
      pick = search.best_of(opening.position(), std::span(given).subspan(placed), Color::White, 1);
    });
    return "MESSAGE SOOSORV MOVE5C " + row_and_column(pick, played);
  }
  const std::vector<std::string> words = negotiate_in(opening, command);
  if (step == 1) return stone_messages("SOOSORV", 1, words, played);
  if (step == 3) {
    opening.take(words.front());
    return stone_messages("SOOSORV", 4, words, played) + ' ' +
           negotiate_in(opening, command).front();
  }
  // The engine has White at the first chance to swap, and Black at the second.
  if (step != 5) {
    return fmt::format("MESSAGE SOOSORV SWAP{} {}", step / 2,
                       (words.front() == "black") == (step == 2) ? "YES" : "NO");
  }
  std::string lines = "MESSAGE SOOSORV MOVE5 REFRESH\n";
  for (const std::string& word : words)
    lines += stone_messages("SOOSORV", 5, {&word, 1}, played) + '\n';
  return lines + "MESSAGE SOOSORV MOVE5 DONE";
}

}  // namespace tengen
