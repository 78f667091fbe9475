// Collects games, and writes them in the format that the file's extension names.
#pragma once

#include <filesystem>

#include "game/records/record_encoder.h"
#include "support/notify.h"

namespace tengen {

class RecordWriter {
 public:
  // Throws an InputError for an unwritable path or format now, before any game is played.
  explicit RecordWriter(std::filesystem::path file, const std::string& library_encoding = "");

  // Throws an InputError if the format cannot hold games under these rules.
  void check(const Rules& rules) const { encoder_.check(rules); }
  void add(const Record& record);
  // Returns the files written. Several .psq games go to NAME-1.psq, NAME-2.psq and so on. `notify`
  // is told what the format could not hold.
  std::vector<std::filesystem::path> write(const Notify& notify = {});
  std::size_t size() const { return encoder_.games(); }

 private:
  std::filesystem::path file_;
  RecordEncoder encoder_;
  int given_ = 0;
};

}  // namespace tengen
