// Turns games into the bytes of one format, and keeps track of what that cannot hold.
#pragma once

#include <set>

#include "game/records/merged_library.h"

namespace tengen {

class RecordEncoder {
 public:
  // ".sgf", ".lib", ".psq" or ".txt", in either case. Any other is an InputError. A library
  // states no encoding, so its text may be in another than UTF-8.
  explicit RecordEncoder(std::string_view extension, const std::string& library_encoding = "");

  // An InputError if the format cannot hold such games.
  void check(const Rules& rules) const;
  // An InputError if it would lose a stone of the main line.
  void add(const Record& record);

  std::size_t games() const { return games_; }
  // One, but for .psq, which takes one for each game.
  std::span<const std::string> files();
  // A sentence on what was left out; empty if nothing was.
  std::string warning() const;

 private:
  void note_losses(const Record& record);

  std::string extension_;
  std::size_t games_ = 0;
  std::vector<std::string> files_;
  // Of a .txt, each with its line end.
  std::string lines_;
  // Whether the lines of a .txt would be read as the turns of one game.
  bool are_like_turns_ = true;
  MergedLibrary library_;
  std::set<std::string> lost_;
};

}  // namespace tengen
