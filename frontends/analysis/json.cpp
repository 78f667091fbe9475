#include "frontends/analysis/json.h"

#include <utility>

#include "frontends/analysis/solving.h"
#include "frontends/analysis/words.h"
#include "game/mechanics.h"
#include "game/records/move_lists.h"
#include "support/text.h"

namespace tengen {

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json result_json(Result result) {
  return result == Result::Unfinished ? Json() : Json(kResultNames[static_cast<int>(result) - 1]);
}

Json stones_json(const Board& board) {
  return {{"black", points_json(board.stones(Color::Black))},
          {"white", points_json(board.stones(Color::White))}};
}

Json position_json(const Position& position) {
  const Rules& rules = position.rules();
  const bool black_next = position.is_turn_of(Color::Black);
  Json json = {{"game", to_string(rules)},
               {"width", rules.width},
               {"height", rules.height},
               {"moves", moves_json(position.moves(), rules)},
               {"to_move", position.is_over() ? Json() : Json(black_next ? "black" : "white")},
               {"result", result_json(position.result())},
               {"forbidden", points_json(black_next ? position.forbidden_points() : PointSet())}};
  if (position.has_setup()) {
    json["setup"] = stones_json(position.after_moves(0).board());
    json["setup"]["to_move"] = lower_case(to_string(position.mover_of(0)));
  }
  if (!rules.has_mechanics()) return json;
  json["stones"] = stones_json(position.board());
  json["legal"] = moves_json(position.legal_moves(), rules);
  if (const std::optional<float> lead = rules.mechanics->lead(position); lead && position.is_over())
    json["black_lead"] = *lead;
  return json;
}

Json record_json(const Record& record) {
  Json json = position_json(record.position);
  if (record.spare_stone) json["moves"].push_back(to_string(record.spare_stone));
  if (std::cmp_greater(record.move_count, json["moves"].size())) {
    const Json last = position_json(record.last_position());
    for (const char* const key : {"to_move", "forbidden"}) json[key] = last[key];
    json["main_line"] = Json::array();
    for (const NodeNumber node : record.move_nodes())
      json["main_line"].push_back(move_word(record.tree[node], record.rules()));
  }
  for (const Color color : kColors) {
    if (const std::string name = record.fact('P' + color_letter(color)); !name.empty())
      json[lower_case(to_string(color))] = name;
  }
  if (record.result() != record.position.result())
    json["stated_result"] = result_json(record.result());
  return json;
}

Json solution_json(const Solution& solution, const Rules& rules, double milliseconds) {
  Json json = {{"result", result_word(solution.proof)},
               {"line", moves_json(solution.line, rules)},
               {"nodes", solution.nodes},
               {"ms", std::round(milliseconds * 10) / 10}};
  if (solution.score) json["score"] = *solution.score;
  if (solution.obstacle != Obstacle::None) json["reason"] = reason_word(solution.obstacle);
  return json;
}

Json decision_json(const Decision& decision, const Rules& rules) {
  Json json = {{"best", moves_json(decision.turn, rules)},
               {"value", decision.value ? Json(*decision.value) : Json()},
               {"result", result_word(decision.proof)},
               {"nodes", decision.nodes},
               {"candidates", Json::array()}};
  constexpr std::array kEndings = {"time", "nodes", "proof", "depth"};
  if (decision.stopped_by) json["stopped_by"] = kEndings[static_cast<int>(*decision.stopped_by)];
  for (const Candidate& candidate : decision.candidates) {
    Json entry = {{"move", move_name(candidate.move, rules)},
                  {"visits", candidate.visits},
                  {"prior", candidate.prior},
                  {"value", candidate.value},
                  {"line", moves_json(candidate.line, rules)},
                  {"result", result_word(candidate.proof)}};
    if (candidate.multipv > 0) entry["multipv"] = candidate.multipv;
    if (const auto& chances = candidate.random_chances) {
      entry["random_play"] = {
          {"win", (*chances)[0]}, {"draw", (*chances)[1]}, {"loss", (*chances)[2]}};
    }
    if (candidate.proof.is_win() || candidate.proof.is_loss())
      entry["stones"] = candidate.proof.stones();
    json["candidates"].push_back(entry);
  }
  return json;
}

Json review_json(const ReviewedMove& move, const Rules& rules) {
  Json json = {{"number", move.number},
               {"color", lower_case(to_string(move.mover))},
               {"move", move_name(move.move, rules)},
               {"best", move_name(move.best, rules)},
               {"win_chance", move.chance_after},
               {"black_win_chance", move.black_chance()},
               {"mistake", move.is_mistake()},
               {"best_win_chance", move.chance_before},
               {"opening", move.is_opening},
               {"allows_win", move.allows_win},
               {"decisive", move.is_decisive},
               {"already_lost", move.was_lost}};
  if (move.allows_win) json["line"] = moves_json(move.line, rules);
  return json;
}

}  // namespace tengen
