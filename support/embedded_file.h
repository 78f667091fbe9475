// A file that the build has put inside the program; see scripts/cmake/Embed.cmake.
#pragma once

#include <string_view>

namespace tengen {

struct EmbeddedFile {
  // The name has no directory or extension.
  std::string_view name;
  // The extension includes its dot.
  std::string_view extension;
  // In a browser, this may throw FileNeeded.
  std::string_view (*bytes)();
};

}  // namespace tengen
