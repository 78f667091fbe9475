// What to tell a user whose player, or whose option for one, is not known.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

// `names` are the built-in players'.
std::string advice_on_player(std::string_view name, std::vector<std::string> names);

// Whether the file is a program, and so no net.
bool is_program(std::string_view path);

// `keys` are those that the player has.
std::string advice_on_option(std::string_view key, std::span<const std::string_view> keys);

}  // namespace tengen
