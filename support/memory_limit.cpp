#include "support/memory_limit.h"

#include <algorithm>
#include <fstream>

#include "support/platform/system.h"
#include "support/text.h"

namespace tengen {

std::size_t usable_memory(const std::filesystem::path& root) {
  std::size_t least = physical_memory();
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and that of version 2 names no controller.
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), "memory") == 0)
      continue;
    const char* const name = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    // The limits of all the groups above hold too.
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    for (const std::string_view step : split(group.insert(0, "./"), "/")) {
      folder /= step;
      std::ifstream file(folder / name);
      if (std::size_t limit = 0; file >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

}  // namespace tengen
