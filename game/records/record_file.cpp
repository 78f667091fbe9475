#include "game/records/record_file.h"

#include <unistd.h>

#include <algorithm>

#include "game/notation.h"
#include "game/records/psq.h"
#include "game/records/sgf.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxRecordBytes = 256 * kMebibyte;
constexpr std::size_t kLongestMoveList = 1 << 16;
constexpr std::size_t kMostOpenings = 50'000;

Record parse_offsets(std::string_view line, const GameChoice& choice) {
  Record record = start_record({}, choice);
  const Rules rules = record.position.rules();
  const std::vector<std::string_view> numbers = split(line, " \t,;");
  if (numbers.size() % 2 != 0)
    throw InputError("offsets come in pairs, as in '0,0, 1,-1'; columns need --game connect4");
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    record.play(at_place(fmt::format("move {}", at / 2 + 1), [&] {
      const int x = parse_number(numbers[at], -kMaxSide, kMaxSide);
      const int y = parse_number(numbers[at + 1], -kMaxSide, kMaxSide);
      return point_from_top(x + rules.width / 2, y + rules.height / 2, rules);
    }));
  }
  return record;
}

// The moves, and the right answers if a word for the result stands between the two.
Record parse_line(std::string_view line, const GameChoice& choice) {
  constexpr std::array<std::string_view, 4> kMarks = {"win", "draw", "loss", "best"};
  for (const std::string_view word : split(line, " \t,;\"")) {
    if (std::ranges::count(kMarks, lower_case(word)) == 0) continue;
    // Spreadsheets put some cells in quotes.
    std::string plain(line);
    std::ranges::replace(plain, '"', ' ');
    const std::size_t at = word.data() - line.data();
    Record test = parse_move_list(plain.substr(0, at), choice);
    if (test.position.is_over()) throw InputError("the game is over, so no move is right");
    test.right_moves = at_place("the right moves", [&] {
      return parse_choices(plain.substr(at + word.size()), test.position);
    });
    if (test.right_moves.empty()) throw InputError("the right moves must follow {}", quote(word));
    for (const Point move : test.right_moves - test.position.legal_moves())
      throw InputError("the right move {} {}", to_string(move), objection(test.position, move));
    return test;
  }
  const bool is_offsets = line.find_first_of("+-0123456789") == 0 && !choice.rules.stones_fall;
  return is_offsets ? parse_offsets(line, choice) : parse_move_list(line, choice);
}

void read_lines(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  int game = 0;
  for_each_line(text, [&](int number, std::string_view line) {
    line = line.substr(0, line.find('#'));
    if (line.find_first_not_of(" \t,;") == std::string_view::npos) return;
    // A table of tests may begin with the names of its columns.
    if (game == 0 && lower_case(line.substr(line.starts_with('"') ? 1 : 0, 5)) == "moves") return;
    visit(at_place(fmt::format("game {} (line {})", ++game, number), [&] {
      if (line.size() > kLongestMoveList)
        throw InputError("it is longer than the limit of {} bytes", kLongestMoveList);
      return parse_line(line, choice);
    }));
  });
}

}  // namespace

Record parse_move_list(std::string_view moves, const GameChoice& choice) {
  Record record = start_record({}, choice);
  std::vector<Point> points;
  try {
    parse_moves(moves, record.position, points);
  } catch (const InputError& error) {
    throw InputError("move {}: {}", points.size() + 1, error.what());
  }
  for (const Point point : points) record.play(point);
  return record;
}

void parse_records(std::string_view bytes, const fs::path& name, const GameChoice& choice,
                   const RecordVisitor& visit) {
  const std::string_view text = trim(without_byte_order_mark(bytes));
  const std::string extension = lower_case(name.extension().string());
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("it is not plain text; if it is UTF-16, save it as UTF-8");
  }
  bool any = false;
  const RecordVisitor counted = [&](const Record& record) {
    any = true;
    visit(record);
  };
  if (extension == ".psq" || lower_case(text.substr(0, 9)) == "piskvorky") {
    counted(at_place("game 1", [&] { return read_psq(text, choice); }));
  } else if (extension == ".sgf" || text.starts_with('(')) {
    read_sgf(text, choice, counted);
  } else {
    read_lines(without_byte_order_mark(bytes), choice, counted);
  }
  if (!any) throw InputError("it holds no game");
}

void read_records(const fs::path& file, const GameChoice& choice, const RecordVisitor& visit) {
  const std::string bytes = read_file(file, kMaxRecordBytes);
  at_place(file.string(), [&] { parse_records(bytes, file, choice, visit); });
}

std::vector<Position> read_openings(const fs::path& file, const Rules& rules) {
  std::vector<Position> openings;
  read_records(file, {rules, true, true}, [&](const Record& record) {
    const Position& position = record.position;
    const std::size_t number = openings.size() + 1;
    if (number > kMostOpenings)
      throw InputError("it has more than the limit of {} openings", kMostOpenings);
    if (position.is_over()) throw InputError("opening {} is a finished game", number);
    if (position.has_setup())
      throw InputError("opening {} has set-up stones; only moves will do", number);
    if (position.move_count() > 0 && position.stones_left() < rules.stones_per_turn) {
      throw InputError("opening {} ends in the middle of a turn", number);
    }
    openings.push_back(position);
  });
  return openings;
}

RecordWriter::RecordWriter(fs::path file)
    : file_(std::move(file)), extension_(lower_case(file_.extension().string())) {
  if (extension_ != ".sgf" && extension_ != ".psq" && extension_ != ".txt") {
    throw InputError("{}: the name must end in .sgf, .psq or .txt", file_.string());
  }
  const fs::path directory = fs::absolute(file_).parent_path();
  if (!fs::is_directory(directory) || access(directory.c_str(), W_OK) != 0 ||
      fs::is_directory(file_)) {
    throw InputError("cannot write {}: its directory must exist and be writable", file_.string());
  }
}

void RecordWriter::check(const Rules& rules) const {
  if (extension_ == ".psq") write_psq({Position(rules)});
}

std::string RecordWriter::format(const Record& record) const {
  if (extension_ == ".sgf") return write_sgf(record);
  if (record.position.has_setup()) throw InputError("only .sgf can hold set-up stones");
  if (extension_ == ".psq") return write_psq(record);
  if (record.position.move_count() == 0)
    throw InputError("a move list cannot hold a game with no moves");
  return to_string(record.moves()) + '\n';
}

void RecordWriter::add(const Record& record) {
  games_.push_back(at_place(fmt::format("game {}", size() + 1), [&] { return format(record); }));
}

std::vector<fs::path> RecordWriter::write() const {
  if (extension_ != ".psq" || size() == 1) {
    std::string text;
    for (const std::string& game : games_) text += game;
    write_file_atomically(file_, text);
    return {file_};
  }
  std::vector<fs::path> files;
  for (const std::string& game : games_) {
    files.push_back(fs::path(file_).replace_filename(fmt::format(
        "{}-{}{}", file_.stem().string(), files.size() + 1, file_.extension().string())));
    write_file_atomically(files.back(), game);
  }
  return files;
}

}  // namespace tengen
