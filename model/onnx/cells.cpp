#include "model/onnx/cells.h"

#include "model/input/cells.h"

namespace tengen::onnx {
namespace {

// For each cell, the cell at this distance in each of the compass's `ways`. Off the board it is the
// area, or the cell itself if it `stays`.
Value cells_towards(Graph& graph, const Rules& rules, const std::vector<int>& ways, int distance,
                    bool stays = false) {
  std::vector<std::int32_t> cells;
  for (const Point point : Board(rules).points()) {
    for (const int way : ways) {
      const int x = point.x() + distance * kCompass[way].x;
      const int y = point.y() + distance * kCompass[way].y;
      const int outside = stays ? rules.cell(point) : rules.area();
      cells.push_back(rules.contains(x, y) ? rules.cell({x, y}) : outside);
    }
  }
  return graph.indices(cells, {rules.area(), std::ssize(ways)});
}

}  // namespace

CellIndices read_cells(Graph& graph, const Rules& rules, const Input& input) {
  const CellTable table(rules);
  constexpr int kSights = CellTable::kOffBoard + 1;
  const auto number = [&](int whole) { return graph.number(static_cast<float>(whole)); };
  // The number that has `low` as its last digit in this base.
  const auto digits = [&](const Value& high, int base, const Value& low) {
    return graph.add(graph.mul(high, number(base)), low);
  };
  const Value held = digits(input.opponent, 2, input.own);
  const Value content = graph.unsqueeze(held, {2});
  const auto seen = [&, all = padded(graph, held, 1, 2, CellTable::kOffBoard)](
                        const std::vector<int>& ways, int distance) {
    return graph.gather(all, cells_towards(graph, rules, ways, distance), 1);
  };
  const auto arms = [&](const std::vector<int>& ways) {
    return graph.op("Min",
                    {digits(seen(ways, 1), kSights, seen(ways, 2)), number(CellTable::kArms - 1)});
  };
  const auto kinds = [&](int count) {
    constexpr std::array<float, kNeighboursOfACell> kWays = {0, 1, 2, 3, 4, 5, 6, 7};
    return digits(graph.numbers(std::span(kWays).first(count), {count}), CellTable::kContents,
                  content);
  };
  const Value phase = graph.unsqueeze(input.phase, {2});
  const Value side = graph.mul(phase, number(table.sides - 1));

  const Value lines = digits(digits(kinds(4), CellTable::kArms, arms({0, 1, 2, 3})),
                             CellTable::kArms, arms({4, 5, 6, 7}));
  Value corners = kinds(4);
  for (const std::vector<int>& ways : {std::vector{0, 2, 4, 6}, {1, 3, 5, 7}, {2, 4, 6, 0}})
    corners = digits(corners, kSights, seen(ways, 1));
  const Value patterns = graph.concat({lines, graph.add(corners, number(CellTable::kLineRows))}, 2);

  std::vector<float> places;
  for (const Point point : Board(rules).points())
    places.push_back(static_cast<float>(place_of(point, rules)));
  const Value place = digits(digits(graph.numbers(places, {rules.area(), 1}), 2, phase),
                             CellTable::kContents, content);
  Value flags = input.forbidden;
  for (int bit = 1; const Value& plane : input.extra) flags = digits(plane, bit *= 2, flags);
  flags = digits(graph.unsqueeze(flags, {2}), CellTable::kContents, content);

  const std::vector all_ways = {0, 1, 2, 3, 4, 5, 6, 7};
  return {graph.as_indices(graph.concat({digits(side, CellTable::kRowsOfASide, patterns),
                                         graph.add(place, number(table.first_place())),
                                         graph.add(flags, number(table.first_flags()))},
                                        2)),
          cells_towards(graph, rules, all_ways, 1, true),
          graph.as_indices(digits(side, CellTable::kClassesOfASide,
                                  digits(kinds(kNeighboursOfACell), kSights, seen(all_ways, 1))))};
}

}  // namespace tengen::onnx
