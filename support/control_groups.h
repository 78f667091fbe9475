// The memory and cores that this process may use, within the limits of its control groups
// (cgroups), as in containers and cluster jobs. `root` is where /proc and /sys are.
#pragma once

#include <cstddef>
#include <filesystem>

namespace tengen {

std::size_t usable_memory(const std::filesystem::path& root = "/");

// A CPU quota is rounded down, to at least 1, so that this many busy threads are never throttled.
int usable_cores(const std::filesystem::path& root = "/");

}  // namespace tengen
