// Reads the games that a command is given: a record file, self-play games, or --moves.
#pragma once

#include <filesystem>

#include "frontends/cli/command_line.h"
#include "game/records/record.h"

namespace tengen {

// `implied` is the game to assume where nothing states one, if not Gomoku. An assumption is
// reported on standard error.
void for_each_input(const RecordOptions& options, const std::optional<Rules>& implied,
                    const RecordVisitor& visit);

// Returns a run's .games files, or `path` if it is one. Any other file gives an empty list.
std::vector<std::filesystem::path> selfplay_files(const std::filesystem::path& path);

}  // namespace tengen
