// Keeps checkpoints playable after their run has deleted them (see `keep_every`). It holds their
// files open, and reads one only when it plays.
#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "frontends/web/net_library.h"

namespace tengen::web {

struct Checkpoint {
  std::filesystem::path run;
  // A time stamp that tells apart runs with the same name.
  std::string born;
  int generation = 0;

  bool operator==(const Checkpoint&) const = default;
};

// Returns a NetSource's stamp.
std::string stamp_of(const std::filesystem::path& file, std::filesystem::file_time_type written);

// This class is thread-safe.
class HeldNets {
 public:
  // Holds a checkpoint that has been listed. If there are too many, the newest files are kept.
  void offer(const Checkpoint& checkpoint, const std::filesystem::path& file);
  // Holds a checkpoint as recently played, however old it is. `file` is empty if it was deleted;
  // the result is then empty too, unless the checkpoint is already held.
  std::optional<NetSource> play(const Checkpoint& checkpoint, const std::filesystem::path& file);
  // The generations of one run that are held.
  struct Generations {
    std::set<int> offered;
    std::set<int> played;
  };
  Generations generations(const std::filesystem::path& run, const std::string& born) const;
  // Closes all files but those of `runs`, which must be sorted.
  void keep_only(const std::vector<std::filesystem::path>& runs);

 private:
  class OpenFile;
  struct Entry {
    Checkpoint checkpoint;
    std::shared_ptr<OpenFile> file;
  };

  // Adds the checkpoint to `offered_`, unless the same file is already held.
  void hold(const Checkpoint& checkpoint, const std::filesystem::path& file);
  static void trim(std::list<Entry>& entries, std::size_t most);

  mutable std::mutex lock_;
  // The newest file comes first.
  std::list<Entry> offered_;
  // The most recently played checkpoint comes first.
  std::list<Entry> played_;
};

}  // namespace tengen::web
