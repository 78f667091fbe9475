// Collects games, and writes them in the format that the file's extension names.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "game/records/record.h"
#include "support/notify.h"

namespace tengen {

class RecordWriter {
 public:
  // A place or a format that cannot be written is an InputError now, before any game is at stake.
  explicit RecordWriter(std::filesystem::path file);

  // An InputError if the format cannot hold such games.
  void check(const Rules& rules) const;
  void add(const Record& record);
  // Returns the files written: several .psq games go to NAME-1.psq, NAME-2.psq and so on.
  std::vector<std::filesystem::path> write(const Notify& notify = {}) const;
  std::size_t size() const { return games_.size(); }

 private:
  std::string format(const Record& record) const;

  std::filesystem::path file_;
  std::string extension_;
  std::vector<std::string> games_;
};

}  // namespace tengen
