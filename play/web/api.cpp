#include "play/web/api.h"

#include "game/games/games.h"
#include "game/notation.h"
#include "game/records/record_file.h"
#include "game/records/sgf.h"
#include "model/shipped_nets.h"
#include "play/difficulty.h"
#include "play/focus.h"
#include "play/web/guards.h"
#include "players/ladder.h"
#include "search/classic/perfect.h"
#include "support/text.h"

namespace tengen::web {
namespace {

constexpr int kTooLarge = 413;
constexpr double kThinkingMilliseconds = 1000;
constexpr double kReviewMilliseconds = 200;
constexpr std::array<std::string_view, 2> kColorNames = {"black", "white"};
constexpr std::array<std::string_view, 3> kResultNames = {"black", "white", "draw"};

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

std::string text_in(const Json& request, const std::string& key,
                    const std::string& otherwise = "") {
  if (!has(request, key)) return otherwise;
  if (!request[key].is_string()) throw InputError("{} must be a string", key);
  return request[key];
}

template <class Number>
std::optional<Number> number_in(const Json& request, const std::string& key, Number most) {
  if (!has(request, key)) return std::nullopt;
  return at_place(key, [&] { return parse_number<Number>(request[key].dump(), 0, most); });
}

// A list of points, or a move list in one string.
std::string moves_in(const Json& request, const std::string& key) {
  if (!has(request, key) || !request[key].is_array()) return text_in(request, key);
  std::string moves;
  for (const Json& point : request[key]) {
    if (!point.is_string()) throw InputError("{} must hold points such as \"h8\"", key);
    moves += point.get<std::string>() + ' ';
  }
  return moves;
}

Position set_up(const Json& setup, const Rules& rules) {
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

Record record_in(const Json& request) {
  const Rules rules = parse_rules(text_in(request, "game", "gomoku"));
  Record record{Position(rules)};
  if (has(request, "setup"))
    record.position = at_place("setup", [&] { return set_up(request["setup"], rules); });
  for (const Point point : parse_moves(moves_in(request, "moves"), record.position))
    record.play(point);
  return record;
}

Json thought_json(const Decision& decision, bool done) {
  Json json = decision_json(decision);
  json["policy"] = Json::object();
  for (const auto& [move, prior] : decision.policy) {
    if (prior >= 0.0005F) json["policy"][to_string(move)] = prior;
  }
  json["done"] = done;
  return json;
}

Json games_json() {
  Json games = Json::array();
  for (const NamedGame& game : named_games()) {
    games.push_back({{"name", game.name},
                     {"title", game.title},
                     {"summary", game.summary},
                     {"width", game.rules.width},
                     {"height", game.rules.height},
                     {"one_size", game.has_one_size}});
  }
  return games;
}

}  // namespace

Json Api::setup(std::string_view first_game) const {
  std::vector<double> levels;
  std::ranges::transform(kLadder, std::back_inserter(levels), &LadderLevel::elo);
  return {{"version", TENGEN_VERSION},
          {"threads", threads_},
          {"game", first_game},
          {"games", games_json()},
          {"ladder", std::vector(levels.begin(), levels.begin() + kAlphaBetaLevels)},
          {"levels", levels},
          {"limits",
           {{"body_bytes", kMaxBodyBytes},
            {"think_ms", kMaxThinkingMilliseconds},
            {"review_ms", kMaxReviewMilliseconds},
            {"searches", kMaxSearches}}}};
}

Json Api::players(std::string_view game) const {
  const Rules rules = parse_rules(game);
  Json json = {
      {"difficulties", Json::array()}, {"players", Json::array()}, {"runs", Json::array()}};
  for (const Difficulty& difficulty : difficulties(rules))
    json["difficulties"].push_back(difficulty.name);
  if (has_shipped_net(rules)) json["players"].push_back("net");
  if (rules.area() <= ExactSolver::kMostPoints) json["players"].push_back("perfect");
  for (const std::string_view name : {"alphabeta", "uct", "greedy", "random"}) {
    if (rules.has_rows() || name == "uct" || name == "random") json["players"].push_back(name);
  }
  const Json library = runs_.list();
  for (const Json& run : library["runs"]) {
    if (run.contains("game") && parse_rules(run["game"].get<std::string>()).same_game(rules))
      json["runs"].push_back(run);
  }
  return json;
}

Json Api::position(std::string_view body) {
  const Record record = record_in(parse_request(body));
  const Position& position = record.position;
  Json json = record_json(record);
  json["row_length"] = position.rules().row_length;
  constexpr std::array kLooks = {"lines", "cells", "holes", "hexagons"};
  const NamedGame game = game_of(position.rules());
  json["kind"] = game.name;
  json["title"] = game.title;
  json["look"] = kLooks[static_cast<int>(game.look)];
  json["stones_per_turn"] = position.rules().stones_per_turn;
  if (!position.rules().is_free()) {
    json["aims"] = Json::object();
    const PointSet legal = position.is_over() ? PointSet() : position.legal_moves();
    const PointSet points = position.board().empty_points() | position.board().occupied();
    for (const Point point : points) {
      if (const Point move = aimed_move(position, point); legal.contains(move))
        json["aims"][to_string(point)] = to_string(move);
    }
  }
  json["stones_left"] = position.is_over() ? 0 : position.stones_left();
  json["winning_row"] = points_json(position.winning_row());
  json["foul"] = position.ended_by_foul();
  json["colors"] = Json::array();
  for (std::size_t move = 0; move < json["moves"].size(); ++move)
    json["colors"].push_back(kColorNames[index_of(position.mover_of(static_cast<int>(move)))]);
  return json;
}

Json Api::sgf(std::string_view body) {
  const Json request = parse_request(body);
  Record record = record_in(request);
  record.notes = {text_in(request, "black"), text_in(request, "white"), text_in(request, "comment"),
                  "UTF-8"};
  if (has(request, "result"))
    record.notes.result =
        static_cast<Result>(1 + parse_choice(text_in(request, "result"), kResultNames));
  return {{"sgf", write_sgf(record)}};
}

Json Api::records(std::string_view bytes, std::string_view name, std::string_view game) {
  Json games = Json::array();
  const GameChoice choice = game.empty() ? GameChoice() : GameChoice::parse(game);
  parse_records(bytes, name, choice, [&](const Record& record) {
    if (std::ssize(games) == kMaxGamesInRecord)
      throw Refusal(kTooLarge, fmt::format("it has over {} games", kMaxGamesInRecord));
    Json json = record_json(record);
    json["comment"] = record.notes.comment;
    json["rules_assumed"] = record.rules_assumed;
    if (!record.assumptions.empty()) json["assumptions"] = record.assumptions;
    if (json["result"].is_null()) json["result"] = result_json(record.notes.result);
    games.push_back(json);
  });
  return {{"games", games}};
}

std::pair<std::shared_ptr<Player>, Limits> Api::player_for(const Json& request, const Rules& rules,
                                                           double usual_milliseconds,
                                                           double most_milliseconds) {
  const bool from_run = has(request, "run");
  const PlayerSpec spec = parse_built_in_player(
      player_named(text_in(request, "player", from_run ? "net" : "full"), rules));
  if (from_run && spec.kind != PlayerSpec::Kind::Net)
    throw InputError("with a run, the player must be net");
  Limits limits = spec.limits;
  if (limits.milliseconds > most_milliseconds)
    throw InputError("ms is over the limit of {}", most_milliseconds);
  if (!limits.milliseconds) {
    const std::optional<double> asked = number_in(request, "ms", most_milliseconds);
    limits.milliseconds = asked.value_or(limits.any() ? most_milliseconds : usual_milliseconds);
  }
  const NetSource net =
      from_run ? runs_.net(text_in(request, "run"), number_in(request, "generation", INT32_MAX))
               : NetSource();
  return {players_.borrow(spec, net, rules), limits};
}

Stream Api::think(std::string_view body) {
  const Json request = parse_request(body);
  const Position position = record_in(request).position;
  if (position.is_over()) throw InputError("the game is over");
  const int lines = std::max(number_in(request, "lines", kMostLines).value_or(1), 1);
  const Focus focus =
      parse_focus(moves_in(request, "exclude"), moves_in(request, "only"), lines, position);
  auto thinker =
      player_for(request, position.rules(), kThinkingMilliseconds, kMaxThinkingMilliseconds);
  check_focus(focus, *thinker.first, position);
  thinker.second.focus = focus;
  return [position, thinker](const auto& send, const std::stop_token& stop) {
    const auto& [player, limits] = thinker;
    player->on_progress = [&](const Decision& so_far) { send(thought_json(so_far, false)); };
    send(thought_json(player->decide(position, limits, stop), true));
  };
}

Stream Api::review(std::string_view body) {
  const Json request = parse_request(body);
  const Position game = record_in(request).position;
  return [game,
          thinker = player_for(request, game.rules(), kReviewMilliseconds, kMaxReviewMilliseconds)](
             const auto& send, const std::stop_token& stop) {
    review_backwards(game, *thinker.first, thinker.second, stop,
                     [&](const ReviewedMove& move) { send(review_json(move)); });
  };
}

}  // namespace tengen::web
