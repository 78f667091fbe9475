// Reading files with a size limit.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "support/error.h"

namespace tengen {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// On Windows a path made from plain text would take it for the system's code page, not for UTF-8.
inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

// A file exists and may be intact, but the system refuses to read it.
class Unreadable : public InputError {
 public:
  using InputError::InputError;
};

// Looks at the first 2 MiB of a longer file, and throws if the rest is not worth reading.
using StartCheck = std::function<void(std::string_view)>;

// A file that is missing, unreadable or longer than `max_bytes` is an InputError.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes,
                      const StartCheck& check_start = {});
std::string read_standard_input(std::size_t max_bytes, const StartCheck& check_start = {});

}  // namespace tengen
