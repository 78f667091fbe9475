// How much of the machine this process may use. That is less than all of it where a control group
// says so, as in containers and cluster jobs. `root` is where /proc and /sys are.
#pragma once

#include <cstddef>
#include <filesystem>

namespace tengen {

std::size_t usable_memory(const std::filesystem::path& root = "/");

// A CPU quota is rounded down, so that this many busy threads are never throttled. It is at
// least 1.
int usable_cores(const std::filesystem::path& root = "/");

}  // namespace tengen
