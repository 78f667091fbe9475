// Reading files with a size limit, writing them so that a crash never leaves half, and locking.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/error.h"

namespace tengen {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// A file that is there and may well be whole, but that the system will not hand over.
class Unreadable : public InputError {
 public:
  using InputError::InputError;
};

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

// Looks at the first 2 MiB of a longer file, and throws if the rest is not worth reading.
using StartCheck = std::function<void(std::string_view)>;

// A file that is missing, unreadable or longer than `max_bytes` is an InputError.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes,
                      const StartCheck& check_start = {});
std::string read_standard_input(std::size_t max_bytes, const StartCheck& check_start = {});

// After a crash or power cut, `path` holds either its old content or all of `bytes`.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

// For a file that the user has named. It writes through links, and keeps other content that was
// there as NAME.1, NAME.2 and so on. Returns that copy's path.
std::optional<std::filesystem::path> save_file(const std::filesystem::path& path,
                                               std::string_view bytes);

// The scratch file that write_file_atomically fills first, and that a crash may leave behind.
std::filesystem::path scratch_path(const std::filesystem::path& path);

// Keeps the first `kept_bytes` of `path`, adds `bytes` after them, and flushes to disk.
void replace_tail(const std::filesystem::path& path, std::size_t kept_bytes,
                  std::string_view bytes);

// Creates `lock_file` and its folder, and holds the lock until the descriptor closes. If another
// process has it, that is an InputError that names `command`. Over NFS only a file that is open for
// writing keeps other machines out.
Descriptor claim_folder(const std::filesystem::path& lock_file, std::string_view command);

}  // namespace tengen
