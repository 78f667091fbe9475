// The error for mistakes that the user can fix, as opposed to failures of the program or machine.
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

  void add_place(std::string_view place) { *this = InputError("{}: {}", place, what()); }
};

// A file from a later release. It is not damaged, so nothing may replace it.
class NewerFormat : public InputError {
 public:
  NewerFormat(std::int64_t version, int newest_known)
      : InputError("it has format version {}, and this Tengen reads up to {}; use a newer one",
                   version, newest_known) {}
};

// Calls `action`, and puts `place` (a file, a line, a key) in front of any InputError from it.
template <class Action>
decltype(auto) at_place(std::string_view place, Action&& action) {
  try {
    return std::forward<Action>(action)();
  } catch (InputError& error) {
    error.add_place(place);
    throw;
  }
}

}  // namespace tengen
