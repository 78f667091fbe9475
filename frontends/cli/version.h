// The text of --version: the release, the commit, LibTorch's version and the instruction set.
#pragma once

#include <string>

namespace tengen {

std::string version_text();

}  // namespace tengen
