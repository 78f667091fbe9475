#include "game/records/readers.h"
#include "game/records/timed_moves.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr int kRecSide = 20;

// Gomotur names a file by two players' numbers and the game's, and in even games the second starts.
bool is_even_gomotur_game(std::string_view file_stem) {
  const auto is_number = [](std::string_view digits) {
    return digits.find_first_not_of("0123456789") == std::string_view::npos;
  };
  return file_stem.size() == 10 && is_number(file_stem.substr(0, 4)) &&
         is_number(file_stem.substr(8)) && (file_stem.back() - '0') % 2 == 0;
}

}  // namespace

bool is_like_rec(std::string_view text) {
  constexpr std::size_t kEnough = 2048;
  const std::vector<std::string_view> lines = piskvork_lines(text.substr(0, kEnough));
  if (lines.size() < 3 || parse_timed_move(lines[0]) || parse_timed_move(lines[1])) return false;
  return parse_timed_move(lines[2]) && split(lines[2], " \t,;").size() == 3;
}

Record read_rec(std::string_view text, std::string_view file_stem, const GameChoice& choice) {
  const std::vector<std::string_view> lines = piskvork_lines(text);
  std::span<const std::string_view> rest = lines;
  std::vector<std::string> names;
  for (; names.size() < 2 && !rest.empty() && !parse_timed_move(rest.front());
       rest = rest.subspan(1))
    names.emplace_back(rest.front());
  names.resize(2);
  const std::vector<TimedMove> moves = take_timed_moves(rest, 0);
  // Piskvork ends the file with a status.
  if (!rest.empty() && (moves.empty() || rest.size() > 1 || !to_number<int>(rest.front()))) {
    throw InputError("move {}: {} is not 'column,row,milliseconds'", moves.size() + 1,
                     quote(rest.front()));
  }
  if (moves.empty()) throw InputError("it has no moves after the two players' names");
  StatedGame stated{.is_hint = true};
  if (!choice.has_size) stated.size = {kRecSide, kRecSide};
  Record record = game_of_moves(moves, stated, choice, false);
  add_names_and_opening(record, names, is_even_gomotur_game(file_stem), moves, choice);
  return record;
}

}  // namespace tengen
