// Requests and answers without any HTTP, and functions that read a request's JSON. Those throw an
// InputError or a Refusal for a bad request.
#pragma once

#include <variant>

#include "frontends/analysis/json.h"
#include "support/text.h"

namespace tengen::web {

struct Request {
  std::string_view body;
  // The URL's parameters, as an object of strings.
  Json query = Json::object();
};

// A search that has been accepted but not yet run. It sends its answer one object at a time.
using JsonStream =
    std::function<void(const std::function<void(const Json&)>& send, const std::stop_token& stop)>;
// JSON text that may be too long to hold. It is sent in pieces while `send` returns true.
using TextStream = std::function<void(const std::function<bool(std::string_view)>& send)>;
using Answer = std::variant<Json, JsonStream, TextStream>;

Json parse_request(std::string_view body);

bool has(const Json& request, const std::string& key);
bool flag_in(const Json& request, const std::string& key, bool otherwise = false);
std::string text_in(const Json& request, const std::string& key, const std::string& otherwise = "");
// Accepts a list of points, or a move list in one string.
std::string moves_in(const Json& request, const std::string& key);

template <class Number>
std::optional<Number> number_in(const Json& request, const std::string& key, Number most) {
  if (!has(request, key)) return std::nullopt;
  return at_place(key, [&] { return parse_number<Number>(request[key].dump(), 0, most); });
}

// Reads `game`, which is Gomoku by default.
Rules rules_in(const Json& request);
// Reads `game`, `setup`, `moves` and `opening`.
Record record_in(const Json& request);
// Returns the rules that a query's `game` imposes on a record file, if it has that key.
GameChoice game_choice_in(const Json& query);

}  // namespace tengen::web
