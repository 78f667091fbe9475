// Rules and positions. In Python a move is its name or its index in the policy.
#include <algorithm>

#include "bindings/python/arrays.h"
#include "bindings/python/bindings.h"
#include "game/check.h"
#include "game/notation.h"
#include "game/plugin/plugin.h"
#include "selfplay/examples.h"
#include "support/text.h"

namespace tengen::python {
namespace {

Point move_of_index(std::int64_t index, const Rules& rules) {
  if (index < 0 || index >= policy_size(rules))
    throw InputError("{} is not a move: they run from 0 to {}", index, policy_size(rules) - 1);
  const Point move = move_at(static_cast<int>(index), rules);
  if (!is_move_of(move, rules)) throw InputError("the move {} would leave the board", index);
  return move;
}

std::vector<std::string> names_of(const auto& moves, const Rules& rules) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Point move : moves) names.push_back(move_name(move, rules));
  return names;
}

PointSet open_moves(const Position& position) {
  return position.is_over() ? PointSet() : position.legal_moves();
}

// Each item is an index or a move list. It plays all of them, or none if one fails.
void play_items(Position& position, const nb::list& items) {
  const int before = position.move_count();
  try {
    for (const nb::handle item : items) {
      if (nb::isinstance<nb::str>(item)) {
        for (const Point move : parse_moves(nb::cast<std::string>(item), position))
          play_listed(position, move);
      } else {
        play_listed(position, move_of_index(nb::cast<std::int64_t>(item), position.rules()));
      }
    }
  } catch (...) {
    while (position.move_count() > before) position.undo();
    throw;
  }
}

int index_of_name(const Position& position, const std::string& name) {
  const std::vector<Point> moves = parse_moves(name, position);
  if (moves.size() != 1) throw InputError("{} is not one point or move", quote(name));
  return policy_index(moves.front(), position.rules());
}

// Python has 1 for Black, 2 for White and 0 for neither.
int color_where(const auto& holds) { return holds(Color::Black) ? 1 : holds(Color::White) ? 2 : 0; }

int color_at(const Position& position, const std::string& name) {
  const std::vector<Point> points = position.rules().stones_fall
                                        ? parse_moves(name, position)
                                        : parse_points(name, position.rules());
  if (points.size() != 1) throw InputError("{} is not one point", quote(name));
  return color_where(
      [&](Color color) { return position.board().stones(color).contains(points[0]); });
}

nb::object legal_mask(const Position& position) {
  std::vector<std::uint8_t> mask(policy_size(position.rules()));
  for (const Point move : open_moves(position)) mask[policy_index(move, position.rules())] = 1;
  const std::size_t size = mask.size();
  return array_of<bool>(std::move(mask), {size});
}

nb::dict check_rules(const Rules& rules, int games, std::uint64_t seed) {
  GameCheck check;
  Caller().run([&](const std::stop_token& stop) { check = check_game(rules, games, seed, stop); });
  const auto [unfinished, black, white, draws] = check.results;
  nb::dict found;
  found["game"] = to_string(rules);
  found["games"] = check.games();
  found["black_wins"] = black;
  found["white_wins"] = white;
  found["draws"] = draws;
  found["mean_length"] = check.mean_length();
  found["mistakes"] = check.mistakes;
  found["notes"] = check.notes;
  return found;
}

void bind_rules_class(nb::module_& module) {
  nb::class_<Rules>(module, "Rules")
      .def("__init__",
           [](Rules* rules, const std::string& name) {
             new (rules) Rules(is_plugin(name) ? load_plugin(name) : parse_rules(name));
           })
      .def_ro("width", &Rules::width)
      .def_ro("height", &Rules::height)
      .def("name", [](const Rules& rules) { return to_string(rules); })
      .def("policy_size", &policy_size)
      .def("prefer", &prefer_plugin)
      .def("move_name",
           [](const Rules& rules, std::int64_t index) {
             return move_name(move_of_index(index, rules), rules);
           })
      .def("point_name",
           [](const Rules& rules, int x, int y) {
             if (rules.contains(x, y)) return to_string(Point(x, y));
             throw InputError("({}, {}) is off the {}x{} board", x, y, rules.width, rules.height);
           })
      .def("check", &check_rules);
}

}  // namespace

void bind_games(nb::module_& module) {
  bind_rules_class(module);
  using Game = const Position&;
  nb::class_<Position>(module, "Position")
      .def(nb::init<const Rules&>())
      .def("copy", [](Game game) { return game; })
      .def("rules", [](Game game) { return game.rules(); })
      .def("at", &color_at)
      .def("to_move",
           [](Game game) {
             return color_where([&](Color color) { return game.is_turn_of(color); });
           })
      .def("winner",
           [](Game game) {
             return color_where([&](Color color) { return game.result() == win_for(color); });
           })
      .def("moves", [](Game game) { return names_of(game.moves(), game.rules()); })
      .def("has_moves_of",
           [](Game game, Game other) { return std::ranges::equal(game.moves(), other.moves()); })
      .def("hash", &Position::hash)
      .def("legal_moves", [](Game game) { return names_of(open_moves(game), game.rules()); })
      .def("legal_mask", &legal_mask)
      .def("index_of", &index_of_name)
      .def("stones_left", [](Game game) { return game.is_over() ? 0 : game.stones_left(); })
      .def("drawing", [](Game game) { return draw_board(game) + describe_state(game); })
      .def("planes",
           [](Game game) {
             const std::vector<std::size_t> shape = planes_shape(1, game.rules());
             return array_of(example_planes(game), {shape.begin() + 1, shape.end()});
           })
      .def("play", &play_items)
      .def("undo", [](Position& game) {
        if (game.move_count() == 0) throw InputError("there is no move to undo");
        game.undo();
      });
}

}  // namespace tengen::python
