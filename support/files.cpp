#include "support/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

namespace tengen {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path) {
  const int reason = errno;
  throw std::system_error(reason, std::generic_category(), "cannot write " + path.string());
}

[[noreturn]] void cannot_read(const fs::path& path) {
  const std::error_code reason(errno, std::generic_category());
  const std::string message = fmt::format("cannot read {}: {}", path.string(), reason.message());
  if (reason == std::errc::no_such_file_or_directory) throw InputError("{}", message);
  throw Unreadable("{}", message);
}

Descriptor open_directory(const fs::path& directory) {
  return Descriptor(open(directory.empty() ? "." : directory.c_str(), O_RDONLY | O_CLOEXEC));
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) cannot_read(path);
  const auto check_size = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw InputError("{} is larger than the limit of {} MiB", path.string(), max_bytes / kMebibyte);
  };
  if (fs::is_regular_file(path)) check_size(fs::file_size(path));
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const ssize_t count = read(file.number(), block.data(), block.size())) {
    if (count < 0) cannot_read(path);
    bytes.append(block.data(), count);
    check_size(bytes.size());
  }
  return bytes;
}

fs::path scratch_path(const fs::path& path) { return path.string() + ".partial"; }

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  const fs::path scratch = scratch_path(path);
  try {
    replace_tail(scratch, 0, bytes);
    if (rename(scratch.c_str(), path.c_str()) != 0) cannot_write(path);
  } catch (const std::system_error& error) {
    unlink(scratch.c_str());
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
  const Descriptor directory = open_directory(path.parent_path());
  if (!directory.is_open() || fsync(directory.number()) != 0) cannot_write(path);
}

void replace_tail(const fs::path& path, std::size_t kept_bytes, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file.is_open() || ftruncate(file.number(), static_cast<off_t>(kept_bytes)) != 0) {
    cannot_write(path);
  }
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0) cannot_write(path);
    bytes.remove_prefix(count);
  }
  if (fsync(file.number()) != 0) cannot_write(path);
}

Descriptor claim_folder(const fs::path& lock_file, std::string_view command) {
  const fs::path folder = lock_file.parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError("cannot create {}: {}", folder.string(), error.message());
  Descriptor lock(open(lock_file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock.is_open()) cannot_write(lock_file);
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) cannot_write(lock_file);
  throw InputError("another '{}' is already running in {}", command, folder.string());
}

}  // namespace tengen
