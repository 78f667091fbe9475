#include "game/records/record_writer.h"

#include "game/notation.h"
#include "game/records/psq.h"
#include "game/records/sgf.h"
#include "support/platform/durable_files.h"
#include "support/text.h"

namespace tengen {

namespace fs = std::filesystem;

RecordWriter::RecordWriter(fs::path file)
    : file_(std::move(file)), extension_(lower_case(file_.extension().string())) {
  if (extension_ != ".sgf" && extension_ != ".psq" && extension_ != ".txt") {
    throw InputError("{}: the name must end in .sgf, .psq or .txt", file_.string());
  }
  check_writable(file_);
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

std::vector<fs::path> RecordWriter::write(const Notify& notify) const {
  if (extension_ != ".psq" || size() == 1) {
    std::string text;
    for (const std::string& game : games_) text += game;
    save_file(file_, text, notify);
    return {file_};
  }
  std::vector<fs::path> files;
  for (const std::string& game : games_) {
    files.push_back(fs::path(file_).replace_filename(fmt::format(
        "{}-{}{}", file_.stem().string(), files.size() + 1, file_.extension().string())));
    save_file(files.back(), game, notify);
  }
  return files;
}

}  // namespace tengen
