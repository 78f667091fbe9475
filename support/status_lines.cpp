#include "support/status_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "support/platform/surroundings.h"

namespace tengen {

StatusLines::StatusLines() : is_terminal_(terminal_width().has_value()) {}

bool StatusLines::is_update_due() {
  if (since_update_.seconds() < (is_terminal_ ? 0.1 : 5)) return false;
  since_update_ = {};
  return true;
}

void StatusLines::redraw(const std::vector<std::string>& lines) {
  if (!is_terminal_) return;
  const int columns = terminal_width().value_or(0);
  const std::size_t width = columns > 0 ? columns - 1 : 79;
  // Move the cursor up to the first old line, and erase from there on.
  std::string text = drawn_ > 0 ? fmt::format("\r\x1b[{}A\x1b[J", drawn_) : "";
  for (const std::string& line : lines) text += line.substr(0, width) + '\n';
  std::cerr << text;
  drawn_ = static_cast<int>(lines.size());
}

void StatusLines::print(const std::string& line) {
  redraw({});
  std::cerr << line + '\n';
}

std::string progress_bar(double fraction) {
  constexpr int kWidth = 24;
  const int filled = std::clamp(static_cast<int>(fraction * kWidth), 0, kWidth);
  return '[' + std::string(filled, '#') + std::string(kWidth - filled, '.') + ']';
}

std::string format_duration(double seconds) {
  const auto whole = std::llround(std::max(seconds, 0.0));
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace tengen
