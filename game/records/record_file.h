// Reads record files of any format.
#pragma once

#include <filesystem>
#include <vector>

#include "game/records/record.h"
#include "support/notify.h"

namespace tengen {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{256} << 20;

// Returns the extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& name);

// Calls `visit` with each game in turn. A bad one is an InputError with its file, game and move.
// The file "-" is standard input.
void read_records(const std::filesystem::path& file, const GameChoice& choice,
                  const RecordVisitor& visit);

// Does the same for a file's content. `name` is only a hint at the format, and may be empty.
void parse_records(std::string_view bytes, const std::filesystem::path& name,
                   const GameChoice& choice, const RecordVisitor& visit);

using MoveList = std::vector<Point>;

inline constexpr int kMostOpenings = 50'000;

// Reads unfinished games from the empty board, all under exactly these rules.
std::vector<MoveList> read_openings(const std::filesystem::path& file, const Rules& rules,
                                    const Notify& notify = {});

}  // namespace tengen
