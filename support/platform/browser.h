// Files for the engine in a browser, which has no file system. It asks the page for each file, and
// the request is then tried again.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tengen {

// The exception's message is the path.
class FileNeeded : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void supply_file(std::string path, std::string bytes);
// The bytes last until the path is supplied again. A path never supplied throws FileNeeded.
std::string_view supplied_file(const std::string& path);

}  // namespace tengen
