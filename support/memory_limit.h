// How much memory this process may use.
#pragma once

#include <cstddef>
#include <filesystem>

namespace tengen {

// The machine's, or less where a control group says so, as in containers and cluster jobs. `root`
// is where /proc and /sys are.
std::size_t usable_memory(const std::filesystem::path& root = "/");

}  // namespace tengen
