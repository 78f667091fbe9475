// A page's engine has no files. It asks the page for each, and the request is then tried again.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tengen {

// Its message is the path.
class FileNeeded : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void supply_file(std::string path, std::string bytes);
// It lasts until that path is supplied again. Without one, it throws FileNeeded.
std::string_view supplied_file(const std::string& path);

}  // namespace tengen
