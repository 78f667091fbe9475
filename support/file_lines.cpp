#include "support/file_lines.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "support/files.h"

namespace tengen {
namespace {

constexpr std::streamoff kLineBlockBytes = 1 << 16;

std::ifstream open_lines(const std::filesystem::path& file) {
  std::ifstream input(file, std::ios::binary);
  if (!input && std::filesystem::exists(file)) throw Unreadable("cannot read {}", file.string());
  return input;
}

}  // namespace

void visit_lines(const std::filesystem::path& file, const LineVisitor& visit) {
  std::ifstream input = open_lines(file);
  std::string line(kLineBlockBytes, '\0');
  while (input) {
    if (input.getline(line.data(), kLineBlockBytes).eof() || input.bad()) return;
    if (input.fail()) {
      input.clear();
      input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    } else if (input.gcount() > 1 && !visit({line.data(), line.data() + input.gcount() - 1})) {
      return;
    }
  }
}

void visit_lines_backwards(const std::filesystem::path& file, const LineVisitor& visit) {
  std::ifstream input = open_lines(file);
  std::string block;
  // Each block ends where the last one's first whole line began.
  for (std::streamoff end = input.seekg(0, std::ios::end).tellg(); end > 0;) {
    const std::streamoff begin = std::max<std::streamoff>(end - kLineBlockBytes, 0);
    block.resize(end - begin);
    if (!input.seekg(begin).read(block.data(), end - begin)) return;
    std::string_view rest = std::string_view(block).substr(0, block.rfind('\n') + 1);
    while (!rest.empty()) {
      const std::size_t start = rest.substr(0, rest.size() - 1).rfind('\n') + 1;
      if (start == 0 && begin > 0) break;
      const std::string_view line = rest.substr(start, rest.size() - 1 - start);
      if (!line.empty() && !visit(line)) return;
      rest = rest.substr(0, start);
    }
    end = begin + (rest.size() < block.size() ? std::ssize(rest) : 0);
  }
}

}  // namespace tengen
