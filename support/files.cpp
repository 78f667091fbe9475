#include "support/files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

namespace tengen {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_read(const fs::path& path) {
  const std::error_code reason(errno, std::generic_category());
  const std::string message = fmt::format("cannot read {}: {}", path.string(), reason.message());
  if (reason == std::errc::no_such_file_or_directory) throw InputError("{}", message);
  throw Unreadable("{}", message);
}

void check_size(const fs::path& name, std::uintmax_t size, std::size_t max_bytes) {
  if (size <= max_bytes) return;
  throw InputError("{} is larger than the limit of {} MiB", name.string(), max_bytes / kMebibyte);
}

std::string read_all(std::istream& input, const fs::path& name, std::size_t max_bytes,
                     StartCheck check_start) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (input) {
    if (input.read(block.data(), block.size()).bad()) cannot_read(name);
    bytes.append(block.data(), input.gcount());
    check_size(name, bytes.size(), max_bytes);
    if (check_start && bytes.size() > 2 * kMebibyte)
      at_place(name.string(), [&] { std::exchange(check_start, {})(bytes); });
  }
  return bytes;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes, const StartCheck& check_start) {
  std::ifstream file(path, std::ios::binary);
  if (!file.is_open()) cannot_read(path);
  if (fs::is_regular_file(path)) check_size(path, fs::file_size(path), max_bytes);
  return read_all(file, path, max_bytes, check_start);
}

std::string read_standard_input(std::size_t max_bytes, const StartCheck& check_start) {
  return read_all(std::cin, "standard input", max_bytes, check_start);
}

}  // namespace tengen
