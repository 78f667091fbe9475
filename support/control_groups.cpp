#include "support/control_groups.h"

#include <algorithm>
#include <fstream>

#include "support/platform/system.h"
#include "support/text.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

// The folders of this process's groups for `controller`, in both versions, and of all the groups
// above those, whose limits hold too.
std::vector<fs::path> group_folders(const fs::path& root, std::string_view controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and that of version 2 names no controller.
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), controller) == 0)
      continue;
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    // Some systems mount `cpuacct,cpu` as `cpu,cpuacct`, with a link for each controller.
    if (std::error_code unreadable; !fs::exists(folder, unreadable))
      folder.replace_filename(controller);
    for (const std::string_view step : split(group.insert(0, "./"), "/"))
      folders.push_back(folder /= step);
  }
  return folders;
}

}  // namespace

std::size_t usable_memory(const fs::path& root) {
  std::size_t least = physical_memory();
  for (const fs::path& folder : group_folders(root, "memory")) {
    for (const char* const name : {"memory.max", "memory.limit_in_bytes"}) {
      if (std::size_t limit = 0; std::ifstream(folder / name) >> limit)
        least = std::min(least, limit);
    }
  }
  return least;
}

int usable_cores(const fs::path& root) {
  std::int64_t least = available_cores();
  for (const fs::path& folder : group_folders(root, "cpu")) {
    // Without a limit, the quota is "max" in version 2 and -1 in version 1.
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) least = std::min(least, quota / period);
  }
  return static_cast<int>(std::max<std::int64_t>(least, 1));
}

}  // namespace tengen
