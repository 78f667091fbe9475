// Self-play games as arrays for NumPy. docs/exporting.md describes them.
#pragma once

#include <filesystem>

#include "selfplay/game_record.h"

namespace tengen {

// Writes the positions of these .games files, and returns how many there are. Only one file's games
// are unpacked at a time.
std::int64_t write_npz(const std::filesystem::path& out,
                       std::span<const std::filesystem::path> files, float result_weight);

}  // namespace tengen
