#include "frontends/web/routes.h"

#include <random>

#include "arena/players/difficulty.h"
#include "arena/players/ladder.h"
#include "arena/players/negotiation.h"
#include "frontends/analysis/analysis.h"
#include "frontends/analysis/focus.h"
#include "frontends/analysis/solving.h"
#include "frontends/web/session_json.h"
#include "game/games/games.h"
#include "game/notation.h"
#include "game/records/record_file.h"
#include "game/records/sgf.h"
#include "model/shipped_nets.h"
#include "model/user_net.h"
#include "search/classic/perfect.h"
#include "support/checksum.h"
#include "support/text.h"

#ifndef __EMSCRIPTEN__
#include "frontends/web/run_library.h"
#endif

namespace tengen::web {
namespace {

constexpr double kThinkingMilliseconds = 1000;

Json search_json(const Decision& decision, const Rules& rules, bool done) {
  Json json = decision_json(decision, rules);
  json["policy"] = Json::object();
  for (const auto& [move, prior] : decision.policy) {
    if (prior >= 0.0005F) json["policy"][move_name(move, rules)] = prior;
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

void check_time_limit(const PlayerSpec& spec, double max_milliseconds) {
  if (spec.limits.milliseconds > max_milliseconds)
    throw InputError("ms is over the limit of {}", max_milliseconds);
}

Json answer_setup(Backend& backend, const Request& /*request*/) {
  std::vector<double> levels;
  std::ranges::transform(kLadder, std::back_inserter(levels), &LadderLevel::elo);
  return {{"version", TENGEN_VERSION},
          {"threads", backend.threads},
          {"game", backend.first_game},
          {"games", games_json()},
          {"ladder", std::vector(levels.begin(), levels.begin() + kAlphaBetaLevels)},
          {"levels", levels},
          {"limits",
           {{"body_bytes", kMaxBodyBytes},
            {"think_ms", kMaxThinkingMilliseconds},
            {"review_ms", kMaxReviewMilliseconds},
            {"searches", kMaxSearches},
            {"file_bytes", kMaxRecordBytes}}}};
}

Json answer_players(Backend& backend, const Request& request) {
  const Rules rules = rules_in(request.query);
  Json json = {
      {"difficulties", Json::array()}, {"players", Json::array()}, {"runs", Json::array()}};
  for (const Difficulty& difficulty : difficulties(rules))
    json["difficulties"].push_back(difficulty.name);
  json["opening_rules"] = Json::array();
  for (const std::string_view name : kOpeningRuleNames) {
    const OpeningRule rule = parse_opening_rule(name);
    if (suits(rule, rules) && (!is_for_renju(rule) || rules.fouls != nullptr))
      json["opening_rules"].push_back(name);
  }
  if (loaded_model() && to_string(rules) == backend.first_game)
    json["players"].push_back(kModelPlayer);
  if (has_shipped_net(rules)) json["players"].push_back("net");
  if (ExactSolver::suits(rules)) json["players"].push_back("perfect");
  for (const std::string_view name : {"alphabeta", "uct", "greedy", "random"}) {
    if (rules.has_rows() || name == "uct" || name == "random") json["players"].push_back(name);
  }
  const Json library = backend.nets.list();
  for (const Json& run : library["runs"]) {
    if (run.contains("game") && parse_rules(run["game"].get<std::string>()).same_game(rules))
      json["runs"].push_back(run);
  }
  return json;
}

Json answer_player(Backend& backend, const Request& request) {
  const Rules rules = rules_in(request.query);
  const PlayerSpec spec =
      parse_built_in_player(resolve_difficulty(text_in(request.query, "player"), rules));
  check_time_limit(spec, kMaxThinkingMilliseconds);
  backend.players.check(spec, rules);
  return {{"player", spec.text}};
}

Json answer_position(Backend& /*backend*/, const Request& request) {
  return board_json(record_in(parse_request(request.body)));
}

Json answer_sgf(Backend& /*backend*/, const Request& request) {
  const Json body = parse_request(request.body);
  Record record = record_in(body);
  for (const auto& [name, key] : {std::pair("PB", "black"), {"PW", "white"}, {"C", "comment"}})
    record.root().set(name, text_in(body, key));
  if (has(body, "result")) {
    const int result = 1 + parse_choice(text_in(body, "result"), kResultNames);
    record.root().set("RE", result_value(static_cast<Result>(result)));
  }
  return {{"sgf", write_sgf(record)}};
}

Json answer_records(Backend& /*backend*/, const Request& request) {
  Json games = Json::array();
  const GameChoice choice = game_choice_in(request.query);
  parse_records(request.body, text_in(request.query, "name"), choice, [&](const Record& record) {
    if (std::ssize(games) == kMaxGamesInRecord)
      throw Refusal(kTooLarge, fmt::format("it has over {} games", kMaxGamesInRecord));
    Json json = record_json(record);
    json["comment"] = record.root().value("C");
    json["rules_assumed"] = record.rules_assumed;
    if (!record.assumptions.empty()) json["assumptions"] = record.assumptions;
    json["result"] = result_json(record.result());
    games.push_back(json);
  });
  return {{"games", games}};
}

struct Searcher {
  std::shared_ptr<Player> player;
  Limits limits;
};

Searcher borrow_player(Backend& backend, const Json& request, const Rules& rules,
                       double default_milliseconds, double max_milliseconds, bool analyses) {
  const bool from_run = has(request, "run");
  const PlayerSpec spec = parse_built_in_player(
      resolve_difficulty(text_in(request, "player", from_run ? "net" : "full"), rules));
  if (from_run && spec.kind != PlayerSpec::Kind::Net)
    throw InputError("with a run, the player must be net");
  check_time_limit(spec, max_milliseconds);
  Limits limits = spec.limits;
  if (!limits.milliseconds) {
    const std::optional<double> asked = number_in(request, "ms", max_milliseconds);
    limits.milliseconds = asked.value_or(limits.any() ? max_milliseconds : default_milliseconds);
  }
  const NetSource net = from_run ? backend.nets.net(text_in(request, "run"),
                                                    number_in(request, "generation", INT32_MAX))
                                 : NetSource();
  return {backend.players.borrow(spec, net, rules, analyses), limits};
}

JsonStream answer_think(Backend& backend, const Request& request) {
  const Json body = parse_request(request.body);
  const Position position = record_in(body).last_position();
  if (position.is_over()) throw InputError("the game is over");
  const int lines = std::max(number_in(body, "lines", kMostLines).value_or(1), 1);
  const Focus focus =
      parse_focus(moves_in(body, "exclude"), moves_in(body, "only"), lines, position);
  const bool analyses = has(body, "lines") || has(body, "endless") || focus != Focus();
  Searcher searcher = borrow_player(backend, body, position.rules(), kThinkingMilliseconds,
                                    kMaxThinkingMilliseconds, analyses);
  check_focus(focus, *searcher.player, position);
  searcher.limits.focus = focus;
  if (flag_in(body, "endless")) searcher.limits.milliseconds.reset();
  return [position, searcher, analyses](const auto& send, const std::stop_token& stop) {
    const auto& [player, limits] = searcher;
    player->on_progress = [&](const Decision& so_far) {
      send(search_json(so_far, position.rules(), false));
    };
    send(search_json(analyses ? analyze(*player, position, limits, stop)
                              : player->decide(position, limits, stop),
                     position.rules(), true));
  };
}

JsonStream answer_review(Backend& backend, const Request& request) {
  const Json body = parse_request(request.body);
  const Record game = record_in(body);
  const auto [player, limits] =
      borrow_player(backend, body, game.rules(), kReviewMilliseconds, kMaxReviewMilliseconds, true);
  return [game, borrowed = player,
          analyst = Analyst{*player, limits, backend.threads, backend.context.memory_bytes}](
             const auto& send, const std::stop_token& stop) {
    review_backwards(game, analyst, stop,
                     [&](const ReviewedMove& move) { send(review_json(move, game.rules())); });
  };
}

JsonStream answer_negotiate(Backend& backend, const Request& request) {
  Json body = parse_request(request.body);
  const Rules rules = rules_in(body);
  Opening opening(parse_opening_rule(text_in(body, "opening_rule")), rules);
  const std::string words = moves_in(body, "words");
  for (const std::string_view word : split(words, " ")) opening.take(word);
  if (opening.is_done()) throw InputError("the opening is over");
  // As in a match, the shipped net takes these steps for any other player.
  const PlayerSpec spec =
      parse_built_in_player(resolve_difficulty(text_in(body, "player", "full"), rules));
  if (!has(body, "run") && spec.kind != PlayerSpec::Kind::Net) {
    const std::optional<std::int64_t> nodes = opening_limits(spec, 0).nodes;
    body["player"] = nodes ? fmt::format("net,nodes={}", *nodes) : "net";
    if (spec.limits.milliseconds) body["ms"] = *spec.limits.milliseconds;
  }
  return [opening, searcher = borrow_player(backend, body, rules, kThinkingMilliseconds,
                                            kMaxThinkingMilliseconds, false)](
             const auto& send, const std::stop_token& stop) {
    send({{"words",
           negotiate(opening, *searcher.player, searcher.limits, std::random_device()(), stop)}});
  };
}

JsonStream answer_solve(Backend& backend, const Request& request) {
  const Json body = parse_request(request.body);
  const Position position = record_in(body).last_position();
  const double milliseconds =
      number_in(body, "ms", kMaxThinkingMilliseconds).value_or(kSolvingMilliseconds);
  // The player is borrowed only so that solving counts toward the limit on searches.
  const std::shared_ptr<Player> slot =
      backend.players.borrow(parse_built_in_player("random"), {}, position.rules());
  return [position, milliseconds, slot, threads = backend.threads,
          bytes = backend.context.memory_bytes](const auto& send, const std::stop_token& stop) {
    Solver solver = make_solver(position.rules(), milliseconds, threads, bytes);
    const Budget budget({milliseconds}, stop);
    const Solution solution = solver.solve(position, budget);
    send(solution_json(solution, position.rules(), budget.milliseconds()));
  };
}

auto on_workspace(Json (Workspace::*method)(const Request&)) {
  return [method](Backend& backend, const Request& request) {
    return (backend.workspace.*method)(request);
  };
}

template <class Reply>
auto on_runs(Reply (RunLibrary::*method)(const Json& query) const) {
  return [method](Backend& backend, const Request& request) {
    return (backend.runs->*method)(request.query);
  };
}

}  // namespace

std::span<const Route> routes() {
  using enum Method;
  static const std::vector<Route> kRoutes = {
      {Get, "setup", answer_setup},
      {Get, "players", answer_players},
      {Get, "player", answer_player},
      {Post, "position", answer_position},
      {Post, "sgf", answer_sgf},
      {Post, "records", answer_records},
      {Post, "think", answer_think},
      {Post, "review", answer_review},
      {Post, "negotiate", answer_negotiate},
      {Post, "solve", answer_solve},
      {Post, "open", on_workspace(&Workspace::open), kMaxRecordBytes},
      {Post, "explore", on_workspace(&Workspace::explore)},
      {Post, "session", on_workspace(&Workspace::session)},
#ifdef __EMSCRIPTEN__
      // Only the static page takes a net from its visitor.
      {Post, "net",
       [](Backend&, const Request& request) {
         return Json{{"game", to_string(decode_net(request.body).rules)},
                     {"checksum", Checksum().add(request.body).hex()}};
       }},
#else
      {Get, "runs", on_runs(&RunLibrary::list_stored)},
      {Get, "overview", on_runs(&RunLibrary::overview)},
      {Get, "comparison", on_runs(&RunLibrary::comparison)},
      {Get, "history", on_runs(&RunLibrary::history)},
      {Get, "metrics", on_runs(&RunLibrary::metrics)},
      {Get, "ratings", on_runs(&RunLibrary::ratings)},
      {Get, "games", on_runs(&RunLibrary::games)},
#endif
  };
  return kRoutes;
}

Answer dispatch(Backend& backend, std::string_view name, const Request& request) {
  const auto route = std::ranges::find(routes(), name, &Route::name);
  if (route == routes().end()) throw InputError("there is no route {} here", quote(name));
  return route->handler(backend, request);
}

}  // namespace tengen::web
