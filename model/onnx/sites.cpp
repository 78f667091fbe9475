#include "model/onnx/sites.h"

#include <algorithm>

#include "model/input/reader.h"

namespace tengen::onnx {
namespace {

constexpr int kPartners = kMostPairsOfASite;
// In the order of the directions.
constexpr std::array<std::array<int, 2>, kDirections> kStrides = {
    {{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

// Forwards up to `reach`, and then backwards.
std::vector<int> both_ways(int reach) {
  std::vector<int> steps;
  for (const int sign : {1, -1}) {
    for (int step = 1; step <= reach; ++step) steps.push_back(sign * step);
  }
  return steps;
}

// They are indexed as SiteGraph::arms.
std::vector<WindowSummary> dense_summaries(const Rules& rules) {
  std::vector<WindowSummary> summaries;
  const std::span<const WindowSummary> all = window_summaries(rules);
  for (std::size_t first = 0; first < all.size(); first += kArmSlots)
    std::ranges::copy(all.subspan(first, arm_count(rules)), std::back_inserter(summaries));
  return summaries;
}

}  // namespace

Value padded(Graph& graph, const Value& value, int axis, int axes, float filling) {
  Wholes pads(2 * axes);
  pads[axes + axis] = 1;
  return graph.op("Pad", {value, graph.list(pads), graph.number(filling)});
}

SiteGraph::SiteGraph(Graph& graph, const Rules& rules, const Input& input)
    : graph_(graph), rules_(rules), arms_(read_arms(input)), sites_(find_sites(input)) {}

std::vector<std::int32_t> SiteGraph::cells_at(const std::vector<int>& steps) const {
  std::vector<std::int32_t> cells;
  for (int cell = 0; cell < rules_.area(); ++cell) {
    for (const auto& [right, up] : kStrides) {
      for (const int step : steps) {
        const int x = cell % rules_.width + step * right;
        const int y = cell / rules_.width + step * up;
        cells.push_back(rules_.contains(x, y) ? rules_.cell({x, y}) : rules_.area());
      }
    }
  }
  return cells;
}

// All these floats are small whole numbers, and so exact.
Value SiteGraph::read_arms(const Input& input) {
  constexpr int kSeen = kArmLength + 1;
  const Value stones = graph_.add(input.own, graph_.mul(input.opponent, graph_.number(kOpponent)));
  // [position, cell, direction, after or before, distance]
  const Value places = graph_.gather(
      padded(graph_, stones, 1, 2, kOutOfReach),
      graph_.indices(cells_at(both_ways(kSeen)), {rules_.area(), kDirections, 2, kSeen}), 1);
  std::array<float, kSeen> powers{};
  for (int place = 0; place < kSeen; ++place) powers[place] = static_cast<float>(1 << 2 * place);
  const Value codes = graph_.sum(graph_.mul(places, graph_.numbers(powers, {kSeen})), 4);

  std::vector<float> by_code(std::size_t{1} << 2 * kSeen);
  for (unsigned code = 0; code < by_code.size(); ++code)
    by_code[code] = static_cast<float>(arm_of(rules_, code));
  std::vector<float> marks;
  for (int direction = 0; direction < kDirections; ++direction) {
    for (const bool is_after : {true, false})
      marks.push_back(rules_.stones_fall && has_falling_mark(direction, is_after) ? kArms : 0);
  }
  const Value unmarked =
      graph_.gather(graph_.numbers(by_code, {std::ssize(by_code)}), graph_.as_indices(codes));
  const Value arms = graph_.add(unmarked, graph_.numbers(marks, {kDirections, 2}));
  const std::array<float, 2> factors = {1, static_cast<float>(arm_count(rules_))};
  return graph_.sum(graph_.mul(arms, graph_.numbers(factors, {2})), 3);
}

Value SiteGraph::find_sites(const Input& input) {
  const auto grown = [&](const Value& cells) {
    const Value image = graph_.reshape(cells, {0, 1, rules_.height, rules_.width});
    return graph_.reshape(
        graph_.op("MaxPool", {image},
                  {list_attribute("kernel_shape", {3, 3}), list_attribute("pads", {1, 1, 1, 1})}),
        {0, rules_.area()});
  };
  const Value fewest = graph_.number(kFewestSites);
  Value reach = grown(grown(graph_.add(input.own, input.opponent)));
  // The last step takes in the whole board, even an empty one.
  for (int left = std::max({rules_.width, rules_.height, 4}) - 3; left > 0; --left) {
    const Value count = graph_.sum(graph_.mul(reach, input.empty), 1, true);
    reach = graph_.op("Where", {graph_.op("Less", {count, fewest}),
                                left == 1 ? input.empty : grown(reach), reach});
  }
  return graph_.mul(reach, input.empty);
}

void SiteGraph::keep_best_sites(int wanted) {
  if (wanted >= rules_.area()) return;
  std::vector<float> table;
  for (const WindowSummary& summary : dense_summaries(rules_)) table.push_back(summary.score);
  const Value each =
      graph_.gather(graph_.numbers(table, {std::ssize(table)}), graph_.as_indices(arms_));
  const Value scores = graph_.mul(graph_.sum(each, 2), sites_);
  const Value least = graph_.reduce(
      "ReduceMin", graph_.op("TopK", {scores, graph_.list({wanted})}, {}, 2), 1, true);
  sites_ = graph_.mul(sites_, graph_.as_floats(graph_.op("GreaterOrEqual", {scores, least})));
}

Value SiteGraph::partners() {
  return graph_.indices(cells_at(both_ways(kPairReach)), {rules_.area(), kPartners});
}

Value SiteGraph::pair_classes() {
  std::vector<float> table;
  for (const WindowSummary& summary : dense_summaries(rules_)) {
    for (int at = 0; const int grades : summary.grades) {
      table.push_back(
          static_cast<float>(grades == 0 ? 0 : at * kPairGrades * kPairGrades + grades));
      ++at;
    }
  }
  // A pair's class is told by the earlier of its two cells.
  const Value ahead =
      graph_.gather(graph_.numbers(table, {std::ssize(table) / kPairReach, kPairReach}),
                    graph_.as_indices(arms_));
  std::vector<std::int32_t> tellers = cells_at(both_ways(kPairReach));
  for (int index = 0; index < std::ssize(tellers); ++index) {
    const int direction = index % kPartners / (2 * kPairReach);
    const bool is_ahead = index % (2 * kPairReach) < kPairReach;
    const int cell =
        is_ahead || tellers[index] == rules_.area() ? index / kPartners : tellers[index];
    tellers[index] = (cell * kDirections + direction) * kPairReach + index % kPairReach;
  }
  return graph_.as_indices(graph_.gather(graph_.reshape(ahead, {0, -1}),
                                         graph_.indices(tellers, {rules_.area(), kPartners}), 1));
}

}  // namespace tengen::onnx
