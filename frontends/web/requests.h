// Reads the parts of a request's JSON. What is wrong with one is an InputError or a Refusal.
#pragma once

#include "frontends/analysis/json.h"
#include "support/text.h"

namespace tengen::web {

inline constexpr std::array<std::string_view, 2> kColorNames = {"black", "white"};

Json parse_request(std::string_view body);

bool has(const Json& request, const std::string& key);
bool flag_in(const Json& request, const std::string& key, bool otherwise = false);
std::string text_in(const Json& request, const std::string& key, const std::string& otherwise = "");
// A list of points, or a move list in one string.
std::string moves_in(const Json& request, const std::string& key);

template <class Number>
std::optional<Number> number_in(const Json& request, const std::string& key, Number most) {
  if (!has(request, key)) return std::nullopt;
  return at_place(key, [&] { return parse_number<Number>(request[key].dump(), 0, most); });
}

// From `game`, `setup`, `moves` and `opening`.
Record record_in(const Json& request);

}  // namespace tengen::web
