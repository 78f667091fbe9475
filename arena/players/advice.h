// Suggests what a user may have meant by an unknown player or option.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tengen {

std::string advice_on_player(std::string_view name);

// Whether the file is an executable or a script, and so not a net.
bool is_program(std::string_view path);

// `keys` are the options that the player accepts.
std::string advice_on_option(std::string_view key, std::span<const std::string_view> keys);

}  // namespace tengen
