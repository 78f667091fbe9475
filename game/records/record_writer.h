// Collects games, and writes them in the format that the file's extension names.
#pragma once

#include <filesystem>

#include "game/records/record_encoder.h"
#include "support/notify.h"

namespace tengen {

class RecordWriter {
 public:
  // A place or a format that cannot be written is an InputError now, before any game is at stake.
  explicit RecordWriter(std::filesystem::path file, const std::string& library_encoding = "");

  // An InputError if the format cannot hold such games.
  void check(const Rules& rules) const { encoder_.check(rules); }
  void add(const Record& record);
  // Returns the files written: several .psq games go to NAME-1.psq, NAME-2.psq and so on. `notify`
  // hears what the format could not hold.
  std::vector<std::filesystem::path> write(const Notify& notify = {});
  std::size_t size() const { return encoder_.games(); }

 private:
  std::filesystem::path file_;
  RecordEncoder encoder_;
  int given_ = 0;
};

}  // namespace tengen
