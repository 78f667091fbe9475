// A file that the build has put inside the program; see cmake/Embed.cmake.
#pragma once

#include <string_view>

namespace tengen {

struct EmbeddedFile {
  // Without directory or extension.
  std::string_view name;
  // With its dot.
  std::string_view extension;
  // In a browser, it may throw FileNeeded.
  std::string_view (*bytes)();
};

}  // namespace tengen
