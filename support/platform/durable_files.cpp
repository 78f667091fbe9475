#include "support/platform/durable_files.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace tengen {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path) {
  const int reason = errno;
  throw std::system_error(reason, std::generic_category(), "cannot write " + path.string());
}

Descriptor open_directory(const fs::path& directory) {
  return Descriptor(open(directory.empty() ? "." : directory.c_str(), O_RDONLY | O_CLOEXEC));
}

// Unlike fs::canonical, it also follows a link to a file that is yet to be made.
fs::path link_target(fs::path path) {
  constexpr int kMaxLinks = 40;
  for (int links = 0; fs::is_symlink(path); ++links) {
    if (links == kMaxLinks) throw InputError("{} is a loop of links", path.string());
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

void keep_copy(const fs::path& file, const Notify& notify) {
  fs::path copy;
  for (int number = 1; copy.empty() || fs::exists(fs::symlink_status(copy)); ++number)
    copy = fmt::format("{}.{}", file.string(), number);
  fs::copy_file(file, copy);
  if (notify) notify(fmt::format("the earlier {} is kept as {}", file.string(), copy.string()));
}

}  // namespace

void check_writable(const fs::path& path) {
  const fs::path directory = fs::absolute(path).parent_path();
  if (!fs::is_directory(directory) || access(directory.c_str(), W_OK) != 0 ||
      fs::is_directory(path))
    throw InputError("cannot write {}: its directory must exist and be writable", path.string());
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

void save_file(const fs::path& path, std::string_view bytes, const Notify& notify) {
  const fs::file_status old = fs::status(path);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) cannot_write(path);
    return;
  }
  const fs::path target = link_target(path);
  const std::size_t size = fs::exists(old) ? fs::file_size(target) : 0;
  if (size > 0 && (size != bytes.size() || read_file(target, size) != bytes))
    keep_copy(target, notify);
  write_file_atomically(target, bytes);
  if (fs::exists(old)) fs::permissions(target, old.permissions());
}

void save_file_by(const fs::path& path, const Notify& notify,
                  const std::function<void(const fs::path&)>& write) {
  const fs::path target = link_target(path);
  const fs::file_status old = fs::status(target);
  if (fs::exists(old) && !fs::is_regular_file(old))
    throw InputError("cannot write {}: it must be an ordinary file", path.string());
  write(scratch_path(target));
  if (fs::exists(old) && !fs::is_empty(target)) keep_copy(target, notify);
  fs::rename(scratch_path(target), target);
  if (fs::exists(old)) fs::permissions(target, old.permissions());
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
