// Reading lines from people and programs, in bounded memory.
#pragma once

#include <istream>
#include <optional>
#include <string>

namespace tengen {

inline constexpr std::size_t kLongestLine = 4096;

// The next line without its line end, or nothing at the end of the input. Whatever follows the
// first kLongestLine bytes of a line is dropped.
inline std::optional<std::string> read_line(std::istream& input) {
  std::string line;
  for (char letter = 0; input.get(letter);) {
    if (letter == '\n') return line;
    if (letter != '\r' && line.size() < kLongestLine) line += letter;
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

}  // namespace tengen
