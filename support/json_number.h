// Reads range-checked numbers from JSON. The library would cast even a number that does not fit.
#pragma once

#include <type_traits>

#include "support/text.h"

namespace tengen {

template <class Json, class Number>
Number number_from(const Json& value, Number low, Number high) {
  if (!value.is_number()) throw InputError("it is not a number");
  const auto number = value.template get<double>();
  if (number >= static_cast<double>(low) && number <= static_cast<double>(high) &&
      (std::is_floating_point_v<Number> || value.is_number_integer()))
    return static_cast<Number>(number);
  // This path is slow, but its error says what is wrong.
  return parse_number(value.dump(), low, high);
}

template <class Json, class Number>
Number number_at(const Json& object, const std::string& key, Number low, Number high) {
  return at_place(key, [&] { return number_from(object.at(key), low, high); });
}

// Refuses a file whose `format_version` is after `known`.
template <class Json>
void check_format_version(const Json& object, int known) {
  const int version = number_at(object, "format_version", 1, std::numeric_limits<int>::max());
  if (version > known) throw NewerFormat(version, known);
}

}  // namespace tengen
