// The error for mistakes that the user can mend, as opposed to failures of the program or machine.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace tengen {

// Bad usage or bad input. The message names the cause and what would be right.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Calls `action`, and puts `place` (a file, a line, a key) in front of any InputError from it.
template <class Action>
decltype(auto) at_place(std::string_view place, Action&& action) {
  try {
    return std::forward<Action>(action)();
  } catch (const InputError& error) {
    throw InputError("{}: {}", place, error.what());
  }
}

}  // namespace tengen
