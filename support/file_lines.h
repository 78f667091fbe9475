// The lines of a file that may be long and still growing, a few at a time. Only those that have
// their line end count, and a missing file has none.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace tengen {

// Returns whether to go on.
using LineVisitor = std::function<bool(std::string_view)>;

// Both pass over empty lines, and over any of more than 64 KiB.
void visit_lines(const std::filesystem::path& file, const LineVisitor& visit);
void visit_lines_backwards(const std::filesystem::path& file, const LineVisitor& visit);

}  // namespace tengen
