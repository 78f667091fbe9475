#include "game/records/record_writer.h"

#include "support/error.h"
#include "support/platform/durable_files.h"

namespace tengen {

namespace fs = std::filesystem;

RecordWriter::RecordWriter(fs::path file, const std::string& library_encoding)
    : file_(std::move(file)), encoder_(at_place(file_.string(), [&] {
        return RecordEncoder(file_.extension().string(), library_encoding);
      })) {
  check_writable(file_);
}

void RecordWriter::add(const Record& record) {
  at_place(fmt::format("game {}", ++given_), [&] { encoder_.add(record); });
}

std::vector<fs::path> RecordWriter::write(const Notify& notify) {
  const std::span<const std::string> contents = encoder_.files();
  std::vector<fs::path> files;
  for (const std::string& content : contents) {
    files.push_back(file_);
    if (contents.size() > 1) {
      files.back().replace_filename(
          fmt::format("{}-{}{}", file_.stem().string(), files.size(), file_.extension().string()));
    }
    save_file(files.back(), content, notify);
  }
  if (const std::string warning = encoder_.warning(); notify && !warning.empty()) notify(warning);
  return files;
}

}  // namespace tengen
