#include "game/notation.h"
#include "game/records/readers.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestContestGame = 1 << 16;

// Takes "[...]" off the front.
std::optional<std::string_view> take_field(std::string_view& text) {
  text = trim(text);
  if (!text.starts_with('[')) return std::nullopt;
  const std::size_t end = text.find(']');
  if (end == std::string_view::npos) throw InputError("a '[' is never closed");
  const std::string_view field = trim(text.substr(1, end - 1));
  text.remove_prefix(end + 1);
  return field;
}

Result contest_result(std::string_view field) {
  if (field == "先手胜" || field == "黑胜") return Result::BlackWins;
  if (field == "后手胜" || field == "白胜") return Result::WhiteWins;
  return field == "平局" || field == "和棋" || field == "和局" ? Result::Draw : Result::Unfinished;
}

// The kind comes first, and then the teams. After the result come the date and place, and the
// event. Any but the kind may be missing.
Record start_contest_game(std::span<const std::string_view> fields, const GameChoice& choice) {
  const std::string kind = fields.empty() ? "" : upper_case(with_plain_signs(fields.front()));
  if (kind != "C5" && kind != "C6")
    throw InputError("its kind is {}; only [C5] and [C6] are read", quote(kind));
  Record record =
      start_record({parse_rules(kind == "C6" ? "connect6" : "gomoku"), kind == "C5"}, choice);
  constexpr std::array<std::string_view, 4> kNames = {"PB", "PW", "DT", "EV"};
  std::size_t next = 0;
  std::string rest;
  for (const std::string_view field : fields.subspan(1)) {
    if (const Result result = contest_result(field); result != Result::Unfinished) {
      record.root().set("RE", result_value(result));
      next = std::max<std::size_t>(next, 2);
    } else if (next < kNames.size()) {
      record.root().set(kNames[next++], std::string(field));
    } else {
      rest += fmt::format("{}{}", rest.empty() ? "" : "\n", field);
    }
  }
  record.root().set("GC", rest);
  return record;
}

// Parses a move such as "B(J,10)MARK[1]". Anything else after the point is a comment.
RecordNode parse_contest_move(std::string_view text, const Rules& rules) {
  const std::size_t end = text.find(')');
  std::string move = upper_case(text.substr(0, end));
  std::erase_if(move, [](char sign) { return sign == ',' || trim({&sign, 1}).empty(); });
  const bool is_move =
      end != std::string_view::npos && (move.starts_with("B(") || move.starts_with("W("));
  const std::vector<Point> points =
      is_move ? parse_points(move.substr(2), rules) : std::vector<Point>();
  if (points.size() != 1) throw InputError("{} is not a move such as B(J,10)", quote(text));
  RecordNode node{move.front() == 'B' ? Color::Black : Color::White, points.front()};
  std::string_view note = trim(text.substr(end + 1));
  if (upper_case(note.substr(0, 4)) == "MARK") {
    note.remove_prefix(4);
    node.set("XM", std::string(take_field(note).value_or("")));
  }
  node.set("C", std::string(trim(note)));
  return node;
}

Record read_contest_game(std::string_view text, const GameChoice& choice) {
  std::vector<std::string_view> fields;
  while (const auto field = take_field(text)) fields.push_back(*field);
  Record record = start_contest_game(fields, choice);
  const std::string moves = with_plain_signs(text);
  for (const std::string_view move : split(moves, ";")) {
    if (trim(move).empty()) continue;
    record.append(at_place(fmt::format("move {}", record.move_count + 1),
                           [&] { return parse_contest_move(trim(move), record.rules()); }));
  }
  return record;
}

}  // namespace

void read_contest(std::string_view bytes, const GameChoice& choice, const RecordVisitor& visit) {
  // The whole text is converted first, since half a GBK character may look like a bracket.
  const std::string whole =
      as_utf8(std::string(bytes), choice.encoding.empty() ? "GBK" : choice.encoding);
  std::string_view text = whole;
  for (int game = 1; text.find('{') != std::string_view::npos; ++game) {
    visit(at_place(fmt::format("game {}", game), [&] {
      text.remove_prefix(text.find('{') + 1);
      const std::size_t end = text.find('}');
      if (end == std::string_view::npos)
        throw InputError("a '{{' is never closed; the file may be cut short");
      if (end > kLongestContestGame)
        throw InputError("it is longer than the limit of {} bytes", kLongestContestGame);
      const std::string_view inside = text.substr(0, end);
      text.remove_prefix(end + 1);
      return read_contest_game(inside, choice);
    }));
  }
}

}  // namespace tengen
