#include "frontends/web/session_json.h"

#include "frontends/web/requests.h"
#include "game/games/games.h"
#include "game/mechanics.h"
#include "game/notation.h"
#include "game/records/marks.h"
#include "game/records/move_lists.h"
#include "game/records/sgf.h"

namespace tengen::web {
namespace {

Json state_json(const SessionState& state) {
  Json seats = Json::array();
  for (const Seat& seat : state.seats) {
    seats.push_back({{"name", seat.name},
                     {"person", seat.is_person},
                     {"time", seat.time},
                     {"increment", seat.increment},
                     {"used", seat.used},
                     {"turns", seat.turns}});
  }
  return {{"seats", seats},       {"is_game", state.is_game}, {"paused", state.is_paused},
          {"node", state.node},   {"tip", state.tip},         {"turn_time", state.turn_time},
          {"held", state.is_held}};
}

// Returns the label of a node that has no move.
std::string note_of(const RecordNode& step) {
  const std::string_view choice = step.value(kOpeningChoice);
  if (choice.empty()) return sets_up(step) ? "set-up" : step.has(kEndOfGame) ? "end" : "note";
  if (choice == "add") return "adds two";
  if (choice == "offer") return "will offer";
  if (choice == "black" || choice == "white") return fmt::format("takes {}", choice);
  return fmt::format("{} {}", choice.size() == 1 ? "asks for" : "offers", choice);
}

// `number` counts the moves up to this node.
Json step_json(const Record& record, NodeNumber node, int number) {
  const Tree& tree = record.tree;
  const RecordNode& step = tree[node];
  Json json = {{"node", node}, {"number", number}};
  if (step.mover) {
    json["move"] = move_word(step, record.rules());
    json["color"] = kColorNames[index_of(*step.mover)];
  } else {
    json["note"] = note_of(step);
  }
  if (step.has("C")) json["commented"] = true;
  if (node != kRoot && tree.next_sibling(tree.first_child(tree.parent(node))) != kNowhere)
    json["branches"] = true;
  return json;
}

Json steps_json(const Record& record, std::span<const NodeNumber> line) {
  Json steps = Json::array();
  for (int number = 0; const NodeNumber node : line)
    steps.push_back(step_json(record, node, number += record.tree[node].mover ? 1 : 0));
  return steps;
}

Json children_json(const Record& record, NodeNumber parent, int number) {
  Json steps = Json::array();
  if (parent == kNowhere) return steps;
  for (const NodeNumber child : record.tree.children(parent)) {
    if (std::ssize(steps) <= kMaxPoints) steps.push_back(step_json(record, child, number + 1));
  }
  return steps;
}

// Returns a line from its last set-up on, as a position of the routes, and the moves `before` it.
Json line_json(const Record& record, std::span<const NodeNumber> line) {
  std::size_t first = line.size() - 1;
  while (first > 0 && !sets_up(record.tree[line[first]])) --first;
  const Json start = position_json(record.position_at(line[first]));
  Json json = {{"game", start["game"]}, {"moves", start["moves"]}};
  if (start.contains("setup")) json["setup"] = start["setup"];
  int number = 0;
  for (std::size_t index = 0; index < line.size(); ++index) {
    const RecordNode& step = record.tree[line[index]];
    if (!step.mover) continue;
    ++number;
    if (index > first && (step.stone || record.rules().is_free()))
      json["moves"].push_back(move_word(step, record.rules()));
  }
  const int before = std::max(number - static_cast<int>(json["moves"].size()), 0);
  json["before"] = before;
  json["opening"] = std::clamp(record.opening_stones() - before, 0, kMostMoves);
  return json;
}

// Returns the current line as SGF without notes, if one set-up and a move list cannot express it.
std::optional<std::string> bare_sgf(const Session& session) try {
  Record line = session.record().line_to(session.state().tip);
  // A variation may begin with the other side's stone.
  const NodeNumber first = line.tree.first_child(kRoot);
  bool is_needed =
      first != kNowhere && line.tree[first].mover == opposite(line.position_at(kRoot).to_move());
  const int opening = session.record().opening_stones();
  for (NodeNumber node = kRoot; node < line.tree.size(); ++node) {
    std::erase_if(line.tree[node].properties, std::not_fn(is_setup));
    is_needed = is_needed || (node != kRoot && sets_up(line.tree[node]));
  }
  if (!is_needed) return std::nullopt;
  line.set_opening_stones(opening);
  line.rules_assumed = false;
  return write_sgf(line);
} catch (const InputError&) {
  // The game's mechanics refuse some later stone of a variation.
  return std::nullopt;
}

Json marks_json(const RecordNode& node, const Rules& rules) {
  Json marks = Json::array();
  for (const auto& [point, shape] : shapes_of(node, rules))
    marks.push_back({{"point", to_string(point)}, {"shape", kShapeNames[shape]}});
  for (const auto& [point, text] : labels_of(node, rules))
    marks.push_back({{"point", to_string(point)}, {"text", text}});
  return marks;
}

Json opening_json(const Opening& opening) {
  return {{"rule", to_string(opening.rule())},
          {"words", opening.words()},
          {"points", points_json(opening.points())},
          {"choices", opening.choices()},
          {"offers", points_json(opening.offers())}};
}

Json facts_json(const Record& record) {
  Json facts = {{"result", result_json(record.result())},
                {"length", record.move_count},
                {"rules_assumed", record.rules_assumed}};
  for (const auto& [key, name] : {std::pair("black", "PB"),
                                  {"white", "PW"},
                                  {"event", "EV"},
                                  {"date", "DT"},
                                  {"ending", "RE"},
                                  {"about", "GC"}}) {
    facts[key] = record.fact(name);
  }
  facts["comment"] = record.root().value("C");
  return facts;
}

// Returns the position with its move numbers, which continue across a pass or a set-up.
Json shown_position(const Session& session, int& moves) {
  const Tree& tree = session.record().tree;
  Json json = board_json(Record(session.position()));
  json["numbers"] = Json::object();
  for (const NodeNumber node : tree.path_to(session.state().node)) {
    if (tree[node].mover) ++moves;
    if (const Point move = tree[node].stone; move && move != kPassMove)
      json["numbers"][to_string(ends_of(move, session.record().rules()).to)] = moves;
  }
  return json;
}

// For each point, the legal move that a click on it alone means.
Json aims_json(const Position& position) {
  Json aims = Json::object();
  const PointSet legal = position.is_over() ? PointSet() : position.legal_moves();
  for (const Point point : position.board().points()) {
    const Point aimed = aimed_move(position, point);
    if (const Point move = move_between(aimed, aimed, position.rules());
        move && legal.contains(move))
      aims[to_string(point)] = to_string(aimed);
  }
  return aims;
}

Json mechanics_json(const Position& position) {
  const Rules& rules = position.rules();
  Json json = {{"rows_from_top", rules.rows_from_top},
               {"has_pass", rules.has_pass},
               {"tally", tally_of(position)},
               {"labels", Json::object()}};
  for (const Point stone : position.board().occupied()) {
    if (const char label = rules.mechanics->label(position, stone))
      json["labels"][to_string(stone)] = std::string(1, label);
  }
  if (!position.is_over()) return json;
  for (const Color color : kColors) {
    json["territory"][kColorNames[index_of(color)]] = points_json(
        rules.mechanics->owners(position)[index_of(color)] & position.board().empty_points());
  }
  return json;
}

Json seat_json(std::optional<int> seat) { return seat ? Json(*seat) : Json(); }

}  // namespace

Json board_json(const Record& record) {
  const Position position = record.last_position();
  Json json = record_json(record);
  json["row_length"] = position.rules().row_length;
  constexpr std::array kLooks = {"lines", "cells", "holes", "hexagons", "discs", "squares"};
  const NamedGame game = game_of(position.rules());
  json["kind"] = game.name;
  json["title"] = game.title;
  json["look"] = kLooks[static_cast<int>(game.look)];
  json["stones_per_turn"] = position.rules().stones_per_turn;
  if (!position.rules().is_free()) json["aims"] = aims_json(position);
  if (position.rules().has_mechanics()) json.update(mechanics_json(position));
  json["stones_left"] = position.is_over() ? 0 : position.stones_left();
  json["winning_row"] = points_json(position.winning_row());
  json["foul"] = position.ended_by_foul();
  json["colors"] = Json::array();
  for (std::size_t move = 0; move < json["moves"].size(); ++move)
    json["colors"].push_back(
        kColorNames[index_of(record.position.mover_of(static_cast<int>(move)))]);
  return json;
}

Json session_json(const Session& session) {
  const Record& record = session.record();
  const Tree& tree = record.tree;
  const NodeNumber node = session.state().node;
  const std::vector<NodeNumber> main = record.main_line();
  int moves = 0;
  const Json position = shown_position(session, moves);
  Json json = {{"state", state_json(session.state())},
               {"position", position},
               {"status", session.describe()},
               {"facts", facts_json(record)},
               {"line", steps_json(record, session.line())},
               {"shared", std::ranges::mismatch(main, session.line()).in1 - main.begin()},
               {"main", line_json(record, main)},
               {"main_nodes", Json::array({kRoot})},
               {"shown", line_json(record, session.line())},
               {"children", children_json(record, node, moves)},
               {"siblings", children_json(record, tree.parent(node), moves - 1)},
               {"comment", tree[node].value("C")},
               {"marks", marks_json(tree[node], record.rules())},
               {"black_seat", session.seat_of(Color::Black)},
               {"to_act", seat_json(session.seat_to_act())},
               {"running", seat_json(session.running_clock())},
               {"finished", session.is_finished()},
               {"can_undo", session.can_undo()}};
  for (const NodeNumber step : record.move_nodes()) json["main_nodes"].push_back(step);
  if (const std::optional<double> allowed = session.allowance().milliseconds)
    json["allowance"] = *allowed;
  if (const std::optional<std::string> sgf = bare_sgf(session)) json["shown_sgf"] = *sgf;
  if (const Opening* const opening = session.opening()) json["opening"] = opening_json(*opening);
  return json;
}

SessionState state_in(const Json& json) {
  if (!has(json, "seats") || !json["seats"].is_array() || json["seats"].size() != 2)
    throw InputError("seats must be a list of two");
  const auto time_in = [](const Json& object, const std::string& key) {
    return number_in(object, key, kMostSeatMilliseconds).value_or(0);
  };
  // Some stored states have a clock that was refunded more than it had used, so this clamps.
  const auto spent_in = [](const Json& object, const std::string& key) {
    if (!has(object, key)) return 0.0;
    if (!object[key].is_number()) throw InputError("{} must be a number", key);
    return std::clamp(object[key].get<double>(), 0.0, kMostSeatMilliseconds);
  };
  const auto count_in = [](const Json& object, const std::string& key) {
    return number_in(object, key, Tree::kMostParts).value_or(0);
  };
  SessionState state{.is_game = flag_in(json, "is_game", true),
                     .is_paused = flag_in(json, "paused"),
                     .node = count_in(json, "node"),
                     .tip = count_in(json, "tip"),
                     .turn_time = spent_in(json, "turn_time"),
                     .is_held = flag_in(json, "held")};
  for (int index = 0; const Json& seat : json["seats"]) {
    state.seats[index++] = {text_in(seat, "name"),  flag_in(seat, "person", true),
                            time_in(seat, "time"),  time_in(seat, "increment"),
                            spent_in(seat, "used"), count_in(seat, "turns")};
  }
  return state;
}

}  // namespace tengen::web
