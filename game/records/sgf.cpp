#include "game/records/sgf.h"

#include <algorithm>
#include <cctype>

#include "game/games/games.h"
#include "game/notation.h"
#include "game/plugin/plugin.h"
#include "game/protocol_notation.h"
#include "game/records/sgf_syntax.h"
#include "support/text.h"

namespace tengen {
namespace {

using Properties = std::vector<SgfProperty>;

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}
bool is_move(const SgfProperty& property) { return property.name == "B" || property.name == "W"; }
Color color_of(std::string_view letter) { return letter == "B" ? Color::Black : Color::White; }

// Facts about the game may stand in any node, but only the root's comment is the game's.
std::string value_of(const Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &SgfProperty::name);
  return found != properties.end() && (found->in_root || name != "C") ? found->value : "";
}

// White's first turn has two stones, in one node or in two.
bool looks_like_connect6(const Properties& properties) {
  std::string movers;
  for (const SgfProperty& property : properties) {
    if (!is_move(property)) continue;
    const std::string_view value = trim(property.value);
    const auto letters = std::ranges::count_if(
        value, [](unsigned char letter) { return std::isalpha(letter) != 0; });
    const bool two_stones = letters == (has_digit(value) ? 2 : 4);
    if (movers.size() < 3) movers += two_stones ? "WW" : property.name;
  }
  return movers.starts_with("BWW") || value_of(properties, "EV").starts_with("connect6") ||
         value_of(properties, "GM") == "511";
}

// The game that a phrase such as "Renju (RIF)" or "Standard Gomoku" means.
std::optional<Rules> rules_described(std::string phrase) {
  // The first that fits counts.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kWords = {
      {{"renju rif sakata soosyrv taraguchi tarannikov yamaguchi", "renju"},
       {"connect6", "connect6"},
       {"caro6", "caro6"},
       {"caro", "caro"},
       {"standard exact", "standard"},
       {"freestyle free gomoku", "gomoku"}}};
  std::ranges::replace_if(phrase, [](unsigned char sign) { return std::isalnum(sign) == 0; }, ' ');
  const std::vector<std::string_view> said = split(phrase, " ");
  for (const auto& [words, game] : kWords) {
    if (std::ranges::find_first_of(said, split(words, " ")) != said.end()) return parse_rules(game);
  }
  return std::nullopt;
}

// An RU value is the Gomocup protocol's number, one of Tengen's names of games, or a phrase.
std::optional<Rules> rules_named(std::string_view value) {
  if (const auto numbered = gomocup::rules_of(to_number<int>(value).value_or(-1))) return numbered;
  try {
    return parse_rules(value);
  } catch (const MissingPlugin&) {
    throw;
  } catch (const InputError&) {
    return rules_described(lower_case(value));
  }
}

StatedGame stated_game(const Properties& properties) {
  StatedGame stated{rules_named(value_of(properties, "RU"))};
  // Editors made for Go write RU[Japanese] whatever the game.
  if (!stated.rules && looks_like_connect6(properties)) stated.rules = parse_rules("connect6");
  const std::string size = value_of(properties, "SZ");
  const std::vector<std::string_view> sides = split(size, ":");
  if (!sides.empty()) {
    at_place("SZ", [&] {
      stated.size = {parse_number(sides.front(), kMinSide, kMaxSide),
                     parse_number(sides.back(), kMinSide, kMaxSide)};
    });
  }
  return stated;
}

std::vector<Point> parse_sgf_points(std::string_view value, const Rules& rules) {
  const std::string text = lower_case(trim(value));
  if (to_number<int>(text))
    throw InputError("{} is a number; MiniZero's records are not read", quote(text));
  if (has_digit(text)) return parse_points(text, rules);
  if (text.empty() || text.size() % 2 != 0)
    throw InputError("{} is not a point such as 'hh'", quote(text));
  std::vector<Point> points;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    points.push_back(at_place(
        quote(text), [&] { return point_from_top(text[at] - 'a', text[at + 1] - 'a', rules); }));
  }
  return points;
}

// A value may be a rectangle, such as aa:cc.
void set_up_stones(Board& board, const SgfProperty& property) {
  const std::vector<std::string_view> corners = split(property.value, ":");
  if (corners.empty()) return;
  const Point one = parse_sgf_points(corners.front(), board.rules()).front();
  const Point other = parse_sgf_points(corners.back(), board.rules()).front();
  for (int y = std::min(one.y(), other.y()); y <= std::max(one.y(), other.y()); ++y) {
    for (int x = std::min(one.x(), other.x()); x <= std::max(one.x(), other.x()); ++x) {
      if (const auto stone = board.stone_at({x, y})) board.remove({x, y}, *stone);
      if (property.name != "AE") board.put({x, y}, color_of(property.name.substr(1)));
    }
  }
}

bool is_setup(const SgfProperty& property) {
  return property.name == "AB" || property.name == "AW" || property.name == "AE";
}

Position starting_position(const Properties& properties, const Rules& rules) {
  Board board(rules);
  std::optional<Color> to_move;
  for (const SgfProperty& property : properties) {
    if (is_move(property)) return {board, color_of(property.name)};
    if (property.name == "PL") to_move = color_of(upper_case(trim(property.value)));
    if (is_setup(property)) at_place(property.name, [&] { set_up_stones(board, property); });
  }
  const bool black_leads = board.stones(Color::Black).size() > board.stones(Color::White).size();
  return {board, to_move.value_or(black_leads ? Color::White : Color::Black)};
}

bool places_no_stone(std::string_view value, const Rules& rules) {
  const std::string text = lower_case(trim(value));
  return text.empty() || text == "resign" || (text == "tt" && !rules.contains(19, 19));
}

void play_moves(const Properties& properties, Record& record) {
  const Position& position = record.position;
  bool passed = false;
  for (const SgfProperty& property : properties) {
    const int number = position.move_count() + 1;
    if (is_setup(property) && number > 1)
      throw InputError("stones are set up after move {}", number - 1);
    if (!is_move(property)) continue;
    if (places_no_stone(property.value, position.rules())) {
      passed = true;
      continue;
    }
    if (passed)
      throw InputError("move {} is a pass, and the game goes on; passing is not supported", number);
    for (const Point point : at_place(fmt::format("move {}", number), [&] {
           return parse_sgf_points(property.value, position.rules());
         })) {
      if (!position.is_over() && color_of(property.name) != position.to_move()) {
        throw InputError("move {} is {}'s, but in {} it is {}'s turn", position.move_count() + 1,
                         to_string(color_of(property.name)), to_string(position.rules()),
                         to_string(position.to_move()));
      }
      record.play(point);
    }
  }
}

Result parse_result(std::string_view value) {
  const std::string text = lower_case(trim(value));
  if (text.starts_with("b+")) return Result::BlackWins;
  if (text.starts_with("w+")) return Result::WhiteWins;
  return text == "0" || text == "draw" ? Result::Draw : Result::Unfinished;
}

Record read_game(const Properties& properties, const GameChoice& choice) {
  Record record = start_record(stated_game(properties), choice);
  record.notes = {value_of(properties, "PB"), value_of(properties, "PW"), value_of(properties, "C"),
                  value_of(properties, "CA"), parse_result(value_of(properties, "RE"))};
  record.position = starting_position(properties, record.position.rules());
  play_moves(properties, record);
  return record;
}

std::string rule_name(const Rules& rules) {
  const std::optional<int> number = game_of(rules).protocol_rule;
  return number ? std::to_string(*number) : to_string(rules);
}

}  // namespace

void read_sgf(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  for (int game = 1; skip_to_game(text); ++game) {
    visit(at_place(fmt::format("game {}", game),
                   [&] { return read_game(take_main_line(text), choice); }));
  }
}

std::string write_sgf(const Record& record) {
  const Position start = record.position.after_moves(0);
  const Rules& rules = start.rules();
  const RecordNotes& notes = record.notes;
  const auto letter = [](Color color) { return color == Color::Black ? 'B' : 'W'; };
  const auto point_text = [&](Point point) {
    return fmt::format("[{:c}{:c}]", 'a' + point.x(), 'a' + row_from_top(point, rules));
  };

  std::string text =
      fmt::format("(;FF[4]GM[{}]SZ[{}{}]", rules.stones_per_turn == 2 ? 511 : 4, rules.width,
                  rules.width == rules.height ? "" : fmt::format(":{}", rules.height));
  // Freestyle that was only assumed is left unsaid, as it was.
  if (!record.rules_assumed || !rules.same_game({})) text += sgf_property("RU", rule_name(rules));
  for (const auto& [name, value] : {std::pair("CA", notes.charset), std::pair("PB", notes.black),
                                    std::pair("PW", notes.white), std::pair("C", notes.comment)}) {
    if (!value.empty()) text += sgf_property(name, value);
  }
  const Result result =
      notes.result != Result::Unfinished ? notes.result : record.position.result();
  if (result != Result::Unfinished)
    text += sgf_property("RE", std::array{"", "B+", "W+", "0"}[static_cast<int>(result)]);
  for (const Color color : kColors) {
    if (!start.board().stones(color).empty()) text += {'A', letter(color)};
    for (const Point point : start.board().stones(color)) text += point_text(point);
  }
  if (start.has_setup()) text += fmt::format("PL[{}]", letter(start.to_move()));
  int index = 0;
  for (const Point move : record.moves())
    text += fmt::format(";{}{}", letter(record.position.mover_of(index++)), point_text(move));
  return text + ")\n";
}

}  // namespace tengen
