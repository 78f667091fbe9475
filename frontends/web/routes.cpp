#include "frontends/web/routes.h"

#include <random>

#include "arena/players/difficulty.h"
#include "arena/players/ladder.h"
#include "arena/players/negotiation.h"
#include "frontends/analysis/analysis.h"
#include "frontends/analysis/focus.h"
#include "frontends/analysis/solving.h"
#include "frontends/web/guards.h"
#include "frontends/web/requests.h"
#include "frontends/web/session_json.h"
#include "game/games/games.h"
#include "game/notation.h"
#include "game/records/record_file.h"
#include "game/records/sgf.h"
#include "model/shipped_nets.h"
#include "search/classic/perfect.h"
#include "support/text.h"

namespace tengen::web {
namespace {

constexpr double kThinkingMilliseconds = 1000;
constexpr std::array<std::string_view, 3> kResultNames = {"black", "white", "draw"};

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
            {"searches", kMaxSearches},
            {"file_bytes", kMaxRecordBytes}}}};
}

Json Api::players(std::string_view game) const {
  const Rules rules = parse_rules(game);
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

Json Api::player(std::string_view game, std::string_view text) const {
  const Rules rules = parse_rules(game);
  const PlayerSpec spec = parse_built_in_player(player_named(text, rules));
  players_.check(spec, rules);
  return {{"player", spec.text}};
}

Json Api::position(std::string_view body) { return board_json(record_in(parse_request(body))); }

Json Api::sgf(std::string_view body) {
  const Json request = parse_request(body);
  Record record = record_in(request);
  for (const auto& [name, key] : {std::pair("PB", "black"), {"PW", "white"}, {"C", "comment"}})
    record.root().set(name, text_in(request, key));
  if (has(request, "result")) {
    const int result = 1 + parse_choice(text_in(request, "result"), kResultNames);
    record.root().set("RE", result_value(static_cast<Result>(result)));
  }
  return {{"sgf", write_sgf(record)}};
}

Json Api::records(std::string_view bytes, std::string_view name, std::string_view game) {
  Json games = Json::array();
  const GameChoice choice = game.empty() ? GameChoice() : GameChoice::parse(game);
  parse_records(bytes, name, choice, [&](const Record& record) {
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

std::pair<std::shared_ptr<Player>, Limits> Api::player_for(const Json& request, const Rules& rules,
                                                           double usual_milliseconds,
                                                           double most_milliseconds,
                                                           bool analyses) {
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
  return {players_.borrow(spec, net, rules, analyses), limits};
}

Stream Api::think(std::string_view body) {
  const Json request = parse_request(body);
  const Position position = record_in(request).last_position();
  if (position.is_over()) throw InputError("the game is over");
  const int lines = std::max(number_in(request, "lines", kMostLines).value_or(1), 1);
  const Focus focus =
      parse_focus(moves_in(request, "exclude"), moves_in(request, "only"), lines, position);
  const bool analyses = has(request, "lines") || has(request, "endless") || focus != Focus();
  auto thinker = player_for(request, position.rules(), kThinkingMilliseconds,
                            kMaxThinkingMilliseconds, analyses);
  check_focus(focus, *thinker.first, position);
  thinker.second.focus = focus;
  if (flag_in(request, "endless")) thinker.second.milliseconds.reset();
  return [position, thinker, analyses](const auto& send, const std::stop_token& stop) {
    const auto& [player, limits] = thinker;
    player->on_progress = [&](const Decision& so_far) { send(thought_json(so_far, false)); };
    send(thought_json(analyses ? analyze(*player, position, limits, stop)
                               : player->decide(position, limits, stop),
                      true));
  };
}

Stream Api::review(std::string_view body) {
  const Json request = parse_request(body);
  const Record game = record_in(request);
  const auto [player, limits] =
      player_for(request, game.rules(), kReviewMilliseconds, kMaxReviewMilliseconds, true);
  return [game, borrowed = player, analyst = Analyst{*player, limits, threads_, search_bytes_}](
             const auto& send, const std::stop_token& stop) {
    review_backwards(game, analyst, stop,
                     [&](const ReviewedMove& move) { send(review_json(move)); });
  };
}

Stream Api::negotiate(std::string_view body) {
  Json request = parse_request(body);
  const Rules rules = parse_rules(text_in(request, "game", "gomoku"));
  Opening opening(parse_opening_rule(text_in(request, "opening_rule")), rules);
  const std::string words = moves_in(request, "words");
  for (const std::string_view word : split(words, " ")) opening.take(word);
  if (opening.is_done()) throw InputError("the opening is over");
  // As in a match, the shipped net takes these steps for any other player.
  const PlayerSpec spec =
      parse_built_in_player(player_named(text_in(request, "player", "full"), rules));
  if (!has(request, "run") && spec.kind != PlayerSpec::Kind::Net) {
    const std::optional<std::int64_t> nodes = opening_limits(spec, 0).nodes;
    request["player"] = nodes ? fmt::format("net,nodes={}", *nodes) : "net";
    if (spec.limits.milliseconds) request["ms"] = *spec.limits.milliseconds;
  }
  return [opening, thinker = player_for(request, rules, kThinkingMilliseconds,
                                        kMaxThinkingMilliseconds, false)](
             const auto& send, const std::stop_token& stop) {
    send({{"words", tengen::negotiate(opening, *thinker.first, thinker.second,
                                      std::random_device()(), stop)}});
  };
}

Stream Api::solve(std::string_view body) {
  const Json request = parse_request(body);
  const Position position = record_in(request).last_position();
  const double milliseconds =
      number_in(request, "ms", kMaxThinkingMilliseconds).value_or(kSolvingMilliseconds);
  // It is borrowed only so as to count as a search.
  const std::shared_ptr<Player> seat =
      players_.borrow(parse_built_in_player("random"), {}, position.rules());
  return [position, milliseconds, seat, threads = threads_, bytes = search_bytes_](
             const auto& send, const std::stop_token& stop) {
    Solver solver = make_solver(position.rules(), milliseconds, threads, bytes);
    const Budget budget({milliseconds}, stop);
    const Solution solution = solver.solve(position, budget);
    send(solution_json(solution, budget.milliseconds()));
  };
}

}  // namespace tengen::web
