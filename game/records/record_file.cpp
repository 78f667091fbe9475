#include "game/records/record_file.h"

#include <algorithm>

#include "game/records/move_lists.h"
#include "game/records/psq.h"
#include "game/records/sgf.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxRecordBytes = 256 * kMebibyte;
constexpr std::size_t kMostOpenings = 50'000;

void check_is_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw InputError("it is in UTF-16; save it as UTF-8");
  if (bytes.find('\0') != std::string_view::npos)
    throw InputError("it is binary, and not a record in SGF, PSQ or plain text");
}

}  // namespace

void parse_records(std::string_view bytes, const fs::path& name, const GameChoice& choice,
                   const RecordVisitor& visit) {
  const std::string_view text = trim(without_byte_order_mark(bytes));
  const std::string extension = lower_case(name.extension().string());
  check_is_text(bytes);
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
    read_move_lists(bytes, choice, counted);
  }
  if (!any) throw InputError("it holds no game");
}

void read_records(const fs::path& file, const GameChoice& choice, const RecordVisitor& visit) {
  const bool is_piped = file == "-";
  const std::string bytes = is_piped ? read_standard_input(kMaxRecordBytes, check_is_text)
                                     : read_file(file, kMaxRecordBytes, check_is_text);
  at_place(is_piped ? "standard input" : file.string(),
           [&] { parse_records(bytes, file, choice, visit); });
}

std::vector<Position> read_openings(const fs::path& file, const Rules& rules,
                                    const Notify& notify) {
  std::vector<Position> openings;
  read_records(file, GameChoice::of_openings(rules), [&](const Record& record) {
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
    if (number == 1 && notify) std::ranges::for_each(record.assumptions, notify);
    openings.push_back(position);
  });
  return openings;
}

}  // namespace tengen
