#include <algorithm>
#include <cmath>

#include "game/games/games.h"
#include "game/notation.h"
#include "game/records/readers.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::string_view kBlackSigns = "Xx*Bb";
constexpr std::string_view kWhiteSigns = "OoWw";
constexpr std::string_view kSquareSigns = "Xx*BbOoWw-.";
constexpr std::size_t kUsualSquares = 64;

std::optional<Color> color_of_sign(char sign) {
  if (kBlackSigns.find(sign) != std::string_view::npos) return Color::Black;
  return kWhiteSigns.find(sign) != std::string_view::npos ? std::optional(Color::White)
                                                          : std::nullopt;
}

bool is_obf_comment(std::string_view line) {
  return line.starts_with('%') || line.starts_with('#');
}

Position parse_obf_position(std::string signs, const GameChoice& choice) {
  std::erase_if(signs, [](char sign) { return sign == ' ' || sign == '\t' || sign == '"'; });
  if (const std::size_t bad = signs.find_first_not_of(kSquareSigns); bad != std::string::npos)
    throw InputError("{} is no square: write X, O or -", quote(signs.substr(bad, 1)));
  const int side = static_cast<int>(std::sqrt(signs.size()));
  const std::optional<Color> mover = signs.empty() ? std::nullopt : color_of_sign(signs.back());
  if (std::ssize(signs) != side * side + 1 || !mover) {
    throw InputError("it needs {} squares and then X or O for the side to move, but has {} signs",
                     kUsualSquares, signs.size());
  }
  Board board(start_record({games::othello().rules, false, {{side, side}}}, choice).rules());
  for (int cell = 0; const Point point : board.points()) {
    if (const std::optional<Color> color = color_of_sign(signs[cell++])) board.put(point, *color);
  }
  return {board, *mover};
}

Record parse_obf_line(std::string_view line, const GameChoice& choice) {
  const std::string plain = with_plain_signs(line.substr(0, line.find_first_of("%#")));
  const std::size_t end = std::min(plain.find(';'), plain.size());
  Record record(parse_obf_position(plain.substr(0, end), choice));
  const Position& position = record.position;
  std::optional<int> best;
  for (const std::string_view entry : split(std::string_view(plain).substr(end), ";")) {
    const std::vector<std::string_view> parts = split(entry, ": \t\"");
    if (parts.empty()) continue;
    const PointSet moves = parse_choices(parts.front(), position);
    if (parts.size() != 2 || moves.size() != 1)
      throw InputError("{} is not a move and its score, as in G8:+18", quote(trim(entry)));
    if (!position.can_play(moves.first()))
      throw InputError("{} {}", quote(parts.front()), why_illegal(position, moves.first()));
    const int score = parse_number(parts.back(), -record.rules().area(), record.rules().area());
    if (score > best) record.right_moves = {};
    best = std::max(best, std::optional(score));
    if (score == best) record.right_moves.insert(moves.first());
  }
  if (best) record.root().set(kExactScore, std::to_string(*best));
  return record;
}

}  // namespace

bool starts_with_othello_board(std::string_view text) {
  while (is_obf_comment(text))
    text = trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  const std::string_view squares = text.substr(0, text.find_first_not_of(kSquareSigns));
  return squares.size() >= kUsualSquares && squares.find_first_of("Oo") != std::string_view::npos;
}

void read_obf(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  for_each_line(text, [&](int number, std::string_view line) {
    if (is_obf_comment(line)) return;
    visit(at_place(fmt::format("line {}", number), [&] { return parse_obf_line(line, choice); }));
  });
}

}  // namespace tengen
