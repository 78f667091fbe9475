#include "game/records/record_encoder.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "game/games/games.h"
#include "game/records/marks.h"
#include "game/records/move_lists.h"
#include "game/records/psq.h"
#include "game/records/renlib.h"
#include "game/records/sgf.h"
#include "support/text.h"

namespace tengen {
namespace {

// Names a property's kind for the warning about losses. One that no user would miss has no name.
std::string_view kind_of(const Property& property) {
  const std::string& name = property.name;
  if (trim(property.value).empty() || is_setup(property) || name == "RU" || name == "RE" ||
      name == "AP" || name == kOpeningStones || name == kEndOfGame) {
    return "";
  }
  if (name == "PB" || name == "PW") return "players' names";
  if (name == "C") return "comments";
  if (name == "LB") return "labels";
  if (name == "HO" || name == "XS") return "highlights";
  if (name == kExactScore) return "scores";
  if (name == kOpeningChoice) return "choices in the opening";
  return is_mark(property) ? "marks" : "other properties";
}

// Ends each line with the sign of an unfinished game.
std::string with_ends_marked(std::string_view lines) {
  std::string marked;
  for_each_line(lines, [&](int, std::string_view line) { marked.append(line).append(" *\n"); });
  return marked;
}

}  // namespace

RecordEncoder::RecordEncoder(std::string_view extension, const std::string& library_encoding)
    : extension_(lower_case(extension)), library_(library_encoding) {
  if (extension_ != ".sgf" && extension_ != ".lib" && extension_ != ".psq" && extension_ != ".txt")
    throw InputError("the name must end in .sgf, .lib, .psq or .txt");
}

void RecordEncoder::check(const Rules& rules) const {
  if (extension_ == ".psq") write_psq(Record(rules));
  if (extension_ == ".lib") check_library_holds(rules);
}

void RecordEncoder::add(const Record& record) {
  if (extension_ != ".sgf") {
    if (record.has_setup()) throw InputError("only .sgf can hold set-up stones");
    note_losses(record);
  }
  if (extension_ == ".lib") {
    check_library_holds(record.rules());
    library_.add(record.tree, lost_);
    if (games_ > 0) lost_.emplace("separate games (they become one tree)");
  } else if (extension_ == ".psq") {
    files_.push_back(write_psq(record));
    if (record.move_count > std::ssize(record.moves())) lost_.emplace("passes");
  } else if (extension_ == ".txt" && record.move_count == 0) {
    lost_.emplace("games without moves");
    return;
  } else if (extension_ == ".txt") {
    lines_ += write_move_list(record);
    are_like_turns_ = are_like_turns_ && record.move_count <= record.rules().stones_per_turn;
  } else if (files_.empty()) {
    files_.push_back(write_sgf(record));
  } else {
    files_.front() += write_sgf(record);
  }
  ++games_;
}

void RecordEncoder::note_losses(const Record& record) {
  const bool is_library = extension_ == ".lib";
  const Tree& tree = record.tree;
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.after(node)) {
    if (!is_library && tree.next_sibling(node) != kNowhere) lost_.emplace("variations");
    for (const Property& property : tree[node].properties) {
      const std::string_view kind = kind_of(property);
      const bool is_held = is_library
                               ? kind == "comments" || kind == "labels" || kind == "highlights"
                               : kind == "players' names" && extension_ == ".psq";
      if (!kind.empty() && !is_held) lost_.emplace(kind);
    }
  }
  if (record.result() != record.position.result()) lost_.emplace("results off the board");
  // The rules are lost unless they are the ones that a reader of this format assumes.
  const Rules usual = is_library ? parse_rules("renju") : Rules();
  if ((is_library || !record.rules_assumed) && !record.rules().same_game(usual))
    lost_.emplace("the rules");
  const Rules usual_size = record.rules().has_mechanics() ? game_of(record.rules()).rules : usual;
  if (extension_ == ".txt" && record.rules().on_board_of(usual_size) != record.rules())
    lost_.emplace("the board's size");
}

std::span<const std::string> RecordEncoder::files() {
  if (extension_ == ".lib") files_ = {write_renlib(library_.tree())};
  if (!lines_.empty()) files_ = {games_ > 1 && are_like_turns_ ? with_ends_marked(lines_) : lines_};
  if (files_.empty() && !lost_.empty())
    throw InputError("a move list cannot hold a game with no moves");
  return files_;
}

std::string RecordEncoder::warning() const {
  if (lost_.empty()) return "";
  return fmt::format("A {} file cannot hold these, which .sgf would keep: {}.", extension_,
                     fmt::join(lost_, ", "));
}

}  // namespace tengen
