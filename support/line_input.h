// Reading lines from people and programs, in bounded memory.
#pragma once

#include <istream>
#include <optional>
#include <string>

#include "support/error.h"

namespace tengen {

inline constexpr std::size_t kLongestLine = 4096;

// The next line without its line end, or nothing at the end of the input. A line that is too long
// is read to its end, and is an InputError.
inline std::optional<std::string> read_line(std::istream& input) {
  std::string line;
  for (char letter = 0; input.get(letter) && letter != '\n';) {
    if (letter != '\r' && line.size() <= kLongestLine) line += letter;
  }
  if (line.size() > kLongestLine)
    throw InputError("the line is longer than the limit of {} bytes", kLongestLine);
  return line.empty() && !input ? std::nullopt : std::optional(line);
}

}  // namespace tengen
