#include "play/json.h"

#include "game/notation.h"
#include "play/words.h"
#include "support/text.h"

namespace tengen {

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json points_json(std::span<const Point> points) {
  Json list = Json::array();
  for (const Point point : points) list.push_back(to_string(point));
  return list;
}

Json result_json(Result result) {
  constexpr std::array kNames = {"", "black", "white", "draw"};
  return result == Result::Unfinished ? Json() : Json(kNames[static_cast<int>(result)]);
}

Json record_json(const Record& record) {
  const Position& position = record.position;
  const Rules& rules = position.rules();
  const auto list = [](const PointSet& set) {
    Json points = Json::array();
    for (const Point point : set) points.push_back(to_string(point));
    return points;
  };
  const bool black_next = position.is_turn_of(Color::Black);
  Json json = {{"game", to_string(rules)},
               {"width", rules.width},
               {"height", rules.height},
               {"moves", points_json(record.moves())},
               {"to_move", position.is_over() ? Json() : Json(black_next ? "black" : "white")},
               {"result", result_json(position.result())},
               {"forbidden", list(black_next ? position.forbidden_points() : PointSet())}};
  if (position.has_setup()) {
    const Board setup = position.after_moves(0).board();
    json["setup"] = {{"black", list(setup.stones(Color::Black))},
                     {"white", list(setup.stones(Color::White))},
                     {"to_move", lower_case(to_string(position.mover_of(0)))}};
  }
  if (!record.notes.black.empty()) json["black"] = record.notes.black;
  if (!record.notes.white.empty()) json["white"] = record.notes.white;
  return json;
}

Json decision_json(const Decision& decision) {
  Json json = {{"best", points_json(decision.turn)},
               {"value", decision.value ? Json(*decision.value) : Json()},
               {"result", result_word(decision.proof)},
               {"nodes", decision.nodes},
               {"candidates", Json::array()}};
  constexpr std::array kEndings = {"time", "nodes", "proof", "depth"};
  if (decision.stopped_by) json["stopped_by"] = kEndings[static_cast<int>(*decision.stopped_by)];
  for (const Candidate& candidate : decision.candidates) {
    Json entry = {{"move", to_string(candidate.move)},
                  {"visits", candidate.visits},
                  {"prior", candidate.prior},
                  {"value", candidate.value},
                  {"line", points_json(candidate.line)},
                  {"result", result_word(candidate.proof)}};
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

Json review_json(const ReviewedMove& move) {
  return {{"number", move.number},           {"color", lower_case(to_string(move.mover))},
          {"move", to_string(move.move)},    {"best", to_string(move.best)},
          {"win_chance", move.chance_after}, {"black_win_chance", move.black_chance()},
          {"mistake", move.is_mistake()}};
}

}  // namespace tengen
