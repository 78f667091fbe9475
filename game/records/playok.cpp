#include <cctype>
#include <map>

#include "game/notation.h"
#include "game/records/move_lists.h"
#include "game/records/readers.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestTaggedGame = 1 << 16;

struct TaggedGame {
  // The keys are the tags' names in lower case.
  std::map<std::string, std::string> tags;
  std::string moves;
  std::size_t bytes = 0;
};

void read_tags(std::string_view line, TaggedGame& game) {
  while (starts_with_tag(line)) {
    const std::size_t open = line.find('"');
    const std::size_t close = line.find("\"]", open + 1);
    if (close == std::string_view::npos)
      throw InputError("{} is not a tag such as [Black \"name\"]", quote(line));
    game.tags[lower_case(trim(line.substr(1, open - 1)))] = line.substr(open + 1, close - open - 1);
    line = trim(line.substr(close + 2));
  }
  game.moves += lower_case(with_plain_signs(line)) + (line.empty() ? "" : " ");
}

bool is_color(std::string_view word) { return word == "black" || word == "white"; }

// The two seats' words alternate, and a seat that has nothing to place says "--". Returns whether
// the second seat has Black.
bool play_seats_words(TaggedGame& game, Record& record) {
  bool is_swapped = false;
  int turn = 0;
  for (std::string_view word : split(game.moves, " \t,;")) {
    word.remove_prefix(move_number_length(word));
    if (word.empty() || word == "*") continue;
    if (parse_game_score(word)) {
      game.tags["result"] = word;
    } else if (is_color(word)) {
      is_swapped = (word == "black") != (turn % 2 == 0);
      record.set_opening_stones(record.move_count);
    } else if (word != "--") {
      play_move_list(record, word);
    }
    ++turn;
  }
  return is_swapped;
}

Record read_tagged_game(TaggedGame& game, const GameChoice& choice) {
  // PlayOK plays standard Gomoku, in which exactly five win.
  StatedGame stated{parse_rules("standard"), true};
  if (const auto kind = split(game.tags["gametype"], ","); kind.size() > 1) {
    const int side =
        at_place("GameType", [&] { return parse_number(kind[1], kMinSide, kMaxSide); });
    stated.size = {side, side};
  }
  Record record = start_record(stated, choice);
  const bool is_swapped = play_seats_words(game, record);
  RecordNode& root = record.root();
  // The tags name the seats, by the colours that they began with.
  root.set("PB", game.tags[is_swapped ? "white" : "black"]);
  root.set("PW", game.tags[is_swapped ? "black" : "white"]);
  root.set("BR", game.tags[is_swapped ? "whiteelo" : "blackelo"]);
  root.set("WR", game.tags[is_swapped ? "blackelo" : "whiteelo"]);
  for (const auto& [name, tag] :
       {std::pair("EV", "event"), {"PC", "site"}, {"DT", "date"}, {"RO", "round"}}) {
    root.set(name, game.tags[tag]);
  }
  Result result = parse_game_score(game.tags["result"]).value_or(Result::Unfinished);
  if (is_swapped && result != Result::Unfinished && result != Result::Draw)
    result = result == Result::BlackWins ? Result::WhiteWins : Result::BlackWins;
  if (!record.position.is_over()) root.set("RE", result_value(result));
  make_utf8(record, "", choice);
  return record;
}

}  // namespace

bool starts_with_tag(std::string_view text) {
  return text.size() > 1 && text[0] == '[' &&
         std::isalpha(static_cast<unsigned char>(text[1])) != 0 &&
         text.substr(0, text.find(']')).find('"') != std::string_view::npos;
}

bool has_swap2_choice(std::string_view moves) {
  if (move_number_length(moves) == 0) return false;
  const std::string lower = lower_case(moves);
  int turn = 0;
  int choices = 0;
  for (std::string_view word : split(lower, " \t,;")) {
    word.remove_prefix(move_number_length(word));
    // The first three stones come before any choice.
    if (is_color(word) && turn < 3) return false;
    choices += is_color(word) ? 1 : 0;
    turn += word.empty() ? 0 : 1;
  }
  return choices == 1;
}

Record parse_playok_moves(std::string_view moves, const GameChoice& choice) {
  TaggedGame game{.tags = {}, .moves = lower_case(moves)};
  return read_tagged_game(game, choice);
}

void read_playok(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  TaggedGame game;
  int number = 1;
  const auto place = [&] { return fmt::format("game {}", number); };
  const auto end_game = [&] {
    visit(at_place(place(), [&] { return read_tagged_game(game, choice); }));
    game = {};
    ++number;
  };
  for_each_line(text, [&](int, std::string_view line) {
    if (starts_with_tag(line) && !game.moves.empty()) end_game();
    game.bytes += line.size();
    if (game.bytes > kLongestTaggedGame)
      throw InputError("{} is longer than the limit of {} bytes", place(), kLongestTaggedGame);
    at_place(place(), [&] { read_tags(line, game); });
  });
  end_game();
}

}  // namespace tengen
