// Tells the user one thing that is no error.
#pragma once

#include <functional>
#include <string>

namespace tengen {

using Notify = std::function<void(const std::string&)>;

}  // namespace tengen
