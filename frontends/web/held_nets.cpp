#include "frontends/web/held_nets.h"

#include <algorithm>
#include <fstream>

#include "support/error.h"

namespace tengen::web {
namespace {

// Each held net takes a file descriptor, of which a process usually has 1,024.
constexpr std::size_t kMostOffered = 200;
constexpr std::size_t kMostPlayed = 16;
// This limits each of the two lists, since a deleted file takes disk space while it is open.
constexpr std::uintmax_t kMostHeldBytes = std::uintmax_t{1} << 30;

}  // namespace

class HeldNets::OpenFile {
 public:
  OpenFile(const std::filesystem::path& file, std::filesystem::file_time_type time,
           std::uintmax_t bytes)
      : path(file), written(time), size(bytes), stream_(file, std::ios::binary) {}

  bool is_open() const { return stream_.is_open(); }

  Net load() {
    std::string bytes(size, '\0');
    const std::scoped_lock held(lock_);
    stream_.clear();
    stream_.seekg(0).read(bytes.data(), std::ssize(bytes));
    bytes.resize(stream_.gcount());
    return at_place(path.string(), [&] { return decode_net(bytes, UserNets::Accepted); });
  }

  const std::filesystem::path path;
  const std::filesystem::file_time_type written;
  const std::uintmax_t size;

 private:
  std::mutex lock_;
  std::ifstream stream_;
};

void HeldNets::trim(std::list<Entry>& entries, std::size_t most) {
  std::size_t count = 0;
  std::uintmax_t bytes = 0;
  auto end = entries.begin();
  while (end != entries.end() && ++count <= most && (bytes += end->file->size) <= kMostHeldBytes)
    ++end;
  entries.erase(end, entries.end());
}

void HeldNets::hold(const Checkpoint& checkpoint, const std::filesystem::path& file) {
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(file, missing);
  const std::uintmax_t size = missing ? 0 : std::filesystem::file_size(file, missing);
  if (missing) return;
  bool is_held = false;
  for (std::list<Entry>* const entries : {&offered_, &played_}) {
    const auto found = std::ranges::find(*entries, checkpoint, &Entry::checkpoint);
    if (found == entries->end()) continue;
    is_held = found->file->written == written;
    // A run that resumes from an earlier state writes its later generations again.
    if (!is_held) entries->erase(found);
  }
  if (is_held || size > kMostHeldBytes) return;
  auto opened = std::make_shared<OpenFile>(file, written, size);
  if (!opened->is_open()) return;
  const auto older = std::ranges::find_if(
      offered_, [&](const Entry& entry) { return entry.file->written <= written; });
  offered_.insert(older, {checkpoint, std::move(opened)});
}

void HeldNets::offer(const Checkpoint& checkpoint, const std::filesystem::path& file) {
  const std::scoped_lock held(lock_);
  hold(checkpoint, file);
  trim(offered_, kMostOffered);
}

std::optional<NetSource> HeldNets::play(const Checkpoint& checkpoint,
                                        const std::filesystem::path& file) {
  const std::scoped_lock held(lock_);
  hold(checkpoint, file);
  for (std::list<Entry>* const entries : {&offered_, &played_}) {
    const auto found = std::ranges::find(*entries, checkpoint, &Entry::checkpoint);
    if (found == entries->end()) continue;
    const std::shared_ptr<OpenFile> open = found->file;
    played_.splice(played_.begin(), *entries, found);
    trim(played_, kMostPlayed);
    return NetSource{stamp_of(open->path, open->written), [open] { return open->load(); }};
  }
  return std::nullopt;
}

HeldNets::Generations HeldNets::generations(const std::filesystem::path& run,
                                            const std::string& born) const {
  const auto generations_in = [&](const std::list<Entry>& entries) {
    std::set<int> found;
    for (const auto& [checkpoint, file] : entries) {
      if (checkpoint.run == run && checkpoint.born == born) found.insert(checkpoint.generation);
    }
    return found;
  };
  const std::scoped_lock held(lock_);
  return {generations_in(offered_), generations_in(played_)};
}

void HeldNets::keep_only(const std::vector<std::filesystem::path>& runs) {
  const std::scoped_lock held(lock_);
  for (std::list<Entry>* const entries : {&offered_, &played_}) {
    entries->remove_if([&](const Entry& entry) {
      return !std::ranges::binary_search(runs, entry.checkpoint.run);
    });
  }
}

std::string stamp_of(const std::filesystem::path& file, std::filesystem::file_time_type written) {
  return fmt::format("{} {}", file.string(), written.time_since_epoch().count());
}

}  // namespace tengen::web
