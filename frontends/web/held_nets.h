// Keeps checkpoints playable after their run has thinned them. It holds their files open, so it
// reads nothing until one plays.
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
  // It tells runs of one name apart.
  std::string born;
  int generation = 0;

  bool operator==(const Checkpoint&) const = default;
};

// For a NetSource.
std::string stamp_of(const std::filesystem::path& file, std::filesystem::file_time_type written);

// Any thread may call anything.
class HeldNets {
 public:
  // Of those that are offered, the newest files are held.
  void offer(const Checkpoint& checkpoint, const std::filesystem::path& file);
  // Those that have played last are held, however old. `file` is empty if it has gone, and then a
  // checkpoint that is not held gives nothing.
  std::optional<NetSource> play(const Checkpoint& checkpoint, const std::filesystem::path& file);
  // The generations of one run that are held.
  struct Generations {
    std::set<int> offered;
    std::set<int> played;
  };
  Generations generations(const std::filesystem::path& run, const std::string& born) const;
  // Lets go of all but those of `runs`, which is sorted.
  void keep_only(const std::vector<std::filesystem::path>& runs);

 private:
  class OpenFile;
  struct Entry {
    Checkpoint checkpoint;
    std::shared_ptr<OpenFile> file;
  };

  // Puts it among the offered ones, unless this very file is held.
  void hold(const Checkpoint& checkpoint, const std::filesystem::path& file);
  static void trim(std::list<Entry>& entries, std::size_t most);

  mutable std::mutex lock_;
  // The newest file first.
  std::list<Entry> offered_;
  // The last to play first.
  std::list<Entry> played_;
};

}  // namespace tengen::web
