#include "frontends/web/requests.h"

#include "frontends/web/guards.h"
#include "game/notation.h"
#include "game/records/move_lists.h"

namespace tengen::web {
namespace {

Position position_in(const Json& setup, const Rules& rules) {
  if (!setup.is_object()) throw InputError("it must be an object");
  Board board(rules);
  for (const Color color : kColors) {
    const std::string key(kColorNames[index_of(color)]);
    for (const Point point : parse_points(moves_in(setup, key), rules)) {
      if (!board.is_empty(point)) throw InputError("{} is given twice", to_string(point));
      board.put(point, color);
    }
  }
  return {board, kColors[parse_choice(text_in(setup, "to_move", "black"), kColorNames)]};
}

}  // namespace

Json parse_request(std::string_view body) {
  if (body.size() > kMaxJsonBytes)
    throw Refusal(kTooLarge, fmt::format("the request is over {} bytes", kMaxJsonBytes));
  const auto within_depth = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > kMaxJsonDepth) throw InputError("the request nests over {} deep", kMaxJsonDepth);
    return true;
  };
  Json request = Json::parse(body, within_depth, /*allow_exceptions=*/false);
  if (!request.is_object()) throw InputError("the request is not a JSON object");
  return request;
}

bool has(const Json& request, const std::string& key) {
  return request.contains(key) && !request[key].is_null();
}

bool flag_in(const Json& request, const std::string& key, bool otherwise) {
  if (!has(request, key)) return otherwise;
  if (!request[key].is_boolean()) throw InputError("{} must be true or false", key);
  return request[key];
}

std::string text_in(const Json& request, const std::string& key, const std::string& otherwise) {
  if (!has(request, key)) return otherwise;
  if (!request[key].is_string()) throw InputError("{} must be a string", key);
  return request[key];
}

std::string moves_in(const Json& request, const std::string& key) {
  if (!has(request, key) || !request[key].is_array()) return text_in(request, key);
  std::string moves;
  for (const Json& point : request[key]) {
    if (!point.is_string()) throw InputError("{} must hold points such as \"h8\"", key);
    moves += point.get<std::string>() + ' ';
  }
  return moves;
}

Rules rules_in(const Json& request) { return parse_rules(text_in(request, "game", "gomoku")); }

Record record_in(const Json& request) {
  const Rules rules = rules_in(request);
  Record record(has(request, "setup")
                    ? at_place("setup", [&] { return position_in(request["setup"], rules); })
                    : Position(rules));
  play_move_list(record, moves_in(request, "moves"));
  record.set_opening_stones(number_in(request, "opening", kMostMoves).value_or(0));
  return record;
}

GameChoice game_choice_in(const Json& query) {
  const std::string game = text_in(query, "game");
  return game.empty() ? GameChoice() : GameChoice::parse(game);
}

}  // namespace tengen::web
