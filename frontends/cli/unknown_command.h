// What to tell a user whose command is not known.
#pragma once

#include <span>
#include <string>

namespace tengen {

std::string advice_on_command(std::string_view word, std::span<const std::string> commands);

}  // namespace tengen
