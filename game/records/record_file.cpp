#include "game/records/record_file.h"

#include <algorithm>

#include "game/records/psq.h"
#include "game/records/readers.h"
#include "game/records/renlib.h"
#include "game/records/sgf.h"
#include "game/records/sgf_syntax.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

void check_is_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw InputError("it is in UTF-16; save it as UTF-8");
  // An SGF's comments may have NULs.
  if (bytes.find('\0') != std::string_view::npos &&
      !starts_with_game(trim(without_byte_order_mark(bytes))))
    throw InputError("it is binary, but no RenLib library or .pos file");
}

bool is_library(std::string_view bytes, const fs::path& name) {
  return bytes.starts_with(kRenLibMark) || extension_of(name) == ".lib";
}

void parse_text(std::string_view bytes, const fs::path& name, const GameChoice& choice,
                const RecordVisitor& visit) {
  check_is_text(bytes);
  const std::string_view text = trim(without_byte_order_mark(bytes));
  const std::string extension = extension_of(name);
  const bool has_psq_header = lower_case(text.substr(0, 9)) == "piskvorky";
  const bool is_sgf = extension == ".sgf" || starts_with_game(text);
  // In a game with gravity, three numbers are three moves.
  if (extension == ".obf" || starts_with_othello_board(text)) {
    read_obf(text, choice, visit);
  } else if (!has_psq_header && !is_sgf &&
             (extension == ".rec" || (!choice.rules.stones_fall && is_like_rec(text)))) {
    visit(at_place("game 1", [&] { return read_rec(text, name.stem().string(), choice); }));
  } else if (extension == ".psq" || has_psq_header) {
    visit(at_place("game 1", [&] { return read_psq(text, name.stem().string(), choice); }));
  } else if (is_sgf || (text.starts_with('(') && text.find(';') != std::string_view::npos)) {
    read_sgf(text, choice, visit);
  } else if (extension == ".rif" || text.starts_with('<')) {
    read_rif(text, choice, visit);
  } else if (extension == ".sav") {
    visit(read_sav(text, choice));
  } else if (text.starts_with('{') && trim(text.substr(1)).starts_with('[')) {
    read_contest(text, choice, visit);
  } else if (starts_with_tag(text)) {
    read_playok(text, choice, visit);
  } else {
    read_list_file(bytes, choice, visit);
  }
}

}  // namespace

std::string extension_of(const fs::path& name) { return lower_case(name.extension().string()); }

void parse_records(std::string_view bytes, const fs::path& name, const GameChoice& choice,
                   const RecordVisitor& visit) {
  bool any = false;
  const RecordVisitor counted = [&](const Record& record) {
    any = true;
    visit(record);
  };
  if (is_library(bytes, name)) {
    counted(read_renlib(bytes, choice));
  } else if (extension_of(name) == ".pos" && is_counted_position(bytes)) {
    counted(read_pos(bytes, choice));
  } else {
    parse_text(bytes, name, choice, counted);
  }
  if (!any) throw InputError("it holds no game");
}

void read_records(const fs::path& file, const GameChoice& choice, const RecordVisitor& visit) {
  const bool is_piped = file == "-";
  const auto check_start = [&](std::string_view start) {
    if (!is_library(start, file)) check_is_text(start);
  };
  const std::string bytes = is_piped ? read_standard_input(kMaxRecordBytes, check_start)
                                     : read_file(file, kMaxRecordBytes, check_start);
  at_place(is_piped ? "standard input" : file.string(),
           [&] { parse_records(bytes, file, choice, visit); });
}

std::vector<MoveList> read_openings(const fs::path& file, const Rules& rules,
                                    const Notify& notify) {
  std::vector<MoveList> openings;
  read_records(file, GameChoice::of_openings(rules), [&](const Record& record) {
    const Position& position = record.position;
    const auto number = std::ssize(openings) + 1;
    if (number > kMostOpenings)
      throw InputError("it has more than the limit of {} openings", kMostOpenings);
    if (position.is_over()) throw InputError("opening {} is a finished game", number);
    if (position.has_setup())
      throw InputError("opening {} has set-up stones; only moves will do", number);
    if (position.move_count() > 0 && position.stones_left() < rules.stones_per_turn) {
      throw InputError("opening {} ends in the middle of a turn", number);
    }
    if (number == 1 && notify) std::ranges::for_each(record.assumptions, notify);
    openings.emplace_back(position.moves().begin(), position.moves().end());
  });
  return openings;
}

}  // namespace tengen
