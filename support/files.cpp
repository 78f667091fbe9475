#include "support/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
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

void check_size(const fs::path& name, std::size_t size, std::size_t max_bytes) {
  if (size <= max_bytes) return;
  throw InputError("{} is larger than the limit of {} MiB", name.string(), max_bytes / kMebibyte);
}

std::string read_all(int descriptor, const fs::path& name, std::size_t max_bytes,
                     StartCheck check_start) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const ssize_t count = read(descriptor, block.data(), block.size())) {
    if (count < 0) cannot_read(name);
    bytes.append(block.data(), count);
    check_size(name, bytes.size(), max_bytes);
    if (check_start && bytes.size() > 2 * kMebibyte)
      at_place(name.string(), [&] { std::exchange(check_start, {})(bytes); });
  }
  return bytes;
}

// Unlike fs::canonical, it also follows a link to a file that is yet to be made.
fs::path link_target(fs::path path) {
  constexpr int kMostLinks = 40;
  for (int links = 0; fs::is_symlink(path); ++links) {
    if (links == kMostLinks) throw InputError("{} is a loop of links", path.string());
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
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

std::string read_file(const fs::path& path, std::size_t max_bytes, const StartCheck& check_start) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) cannot_read(path);
  if (fs::is_regular_file(path)) check_size(path, fs::file_size(path), max_bytes);
  return read_all(file.number(), path, max_bytes, check_start);
}

std::string read_standard_input(std::size_t max_bytes, const StartCheck& check_start) {
  return read_all(STDIN_FILENO, "standard input", max_bytes, check_start);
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

std::optional<fs::path> save_file(const fs::path& path, std::string_view bytes) {
  const fs::file_status old = fs::status(path);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) cannot_write(path);
    return std::nullopt;
  }
  const fs::path target = link_target(path);
  const std::size_t size = fs::exists(old) ? fs::file_size(target) : 0;
  std::optional<fs::path> copy;
  if (size > 0 && (size != bytes.size() || read_file(target, size) != bytes)) {
    for (int number = 1; !copy || fs::exists(fs::symlink_status(*copy)); ++number)
      copy = fmt::format("{}.{}", target.string(), number);
    fs::copy_file(target, *copy);
  }
  write_file_atomically(target, bytes);
  if (fs::exists(old)) fs::permissions(target, old.permissions());
  return copy;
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
