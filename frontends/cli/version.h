// What this build is made of.
#pragma once

#include <string>

namespace tengen {

std::string version_text();

}  // namespace tengen
