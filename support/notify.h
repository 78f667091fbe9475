// The callback through which a library gives the user a notice that is not an error.
#pragma once

#include <functional>
#include <string>

namespace tengen {

using Notify = std::function<void(const std::string&)>;

}  // namespace tengen
