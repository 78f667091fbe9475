// Atomic file writes, which a crash never leaves half done, and folder locks.
#pragma once

#include <functional>

#include "support/files.h"
#include "support/notify.h"
#include "support/platform/descriptor.h"

namespace tengen {

// Throws an InputError unless this file, which the user has named, can be written.
void check_writable(const std::filesystem::path& path);

// After a crash or power cut, `path` holds either its old content or all of `bytes`.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

// Saves a file that the user has named. It writes through links, and keeps different content that
// was there as NAME.1, NAME.2 and so on, with a notice.
void save_file(const std::filesystem::path& path, std::string_view bytes, const Notify& notify);
// Like save_file, for content that `write` puts in the file that it is given.
void save_file_by(const std::filesystem::path& path, const Notify& notify,
                  const std::function<void(const std::filesystem::path&)>& write);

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
