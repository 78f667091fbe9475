// Streams the lines of a file that may be long and still growing. A last line without a line end is
// ignored, and a missing file has no lines.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace tengen {

// A visitor returns whether to continue.
using LineVisitor = std::function<bool(std::string_view)>;

// Both functions skip empty lines, and any line of more than 64 KiB.
void visit_lines(const std::filesystem::path& file, const LineVisitor& visit);
void visit_lines_backwards(const std::filesystem::path& file, const LineVisitor& visit);

}  // namespace tengen
