// Turns games into the bytes of one format, and keeps track of what that cannot hold.
#pragma once

#include <set>

#include "game/records/merged_library.h"

namespace tengen {

class RecordEncoder {
 public:
  // Accepts ".sgf", ".lib", ".psq" or ".txt" in either case, and throws an InputError for any
  // other. A RenLib library states no encoding, so its text need not be UTF-8.
  explicit RecordEncoder(std::string_view extension, const std::string& library_encoding = "");

  // Throws an InputError if the format cannot hold games under these rules.
  void check(const Rules& rules) const;
  // Throws an InputError if the format would lose a stone of the main line.
  void add(const Record& record);

  std::size_t games() const { return games_; }
  // Returns the contents of one file or, for .psq, of one file for each game.
  std::span<const std::string> files();
  // Returns a sentence on what was left out, or an empty text if nothing was.
  std::string warning() const;

 private:
  void note_losses(const Record& record);

  std::string extension_;
  std::size_t games_ = 0;
  std::vector<std::string> files_;
  // The lines of a .txt file, each with its line end.
  std::string lines_;
  // This is true if those lines would be read back as the turns of one game.
  bool are_like_turns_ = true;
  MergedLibrary library_;
  std::set<std::string> lost_;
};

}  // namespace tengen
