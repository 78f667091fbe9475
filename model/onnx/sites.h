// What InputReader does for a pattern net, as a part of an ONNX graph. It has a row for every cell,
// and the rows of those that are no site are kept at zero.
#pragma once

#include "game/rules.h"
#include "model/onnx/graph.h"

namespace tengen::onnx {

// Each is [position, cell], but the phase is [position, 1].
struct Input {
  Value own;
  Value opponent;
  Value forbidden;
  Value phase;
  Value empty;
  std::vector<Value> extra{};
};

class SiteGraph {
 public:
  SiteGraph(Graph& graph, const Rules& rules, const Input& input);

  // [position, cell, direction], as floats: the arm before times the number of arms, plus the arm
  // after.
  const Value& arms() const { return arms_; }
  // [position, cell]
  const Value& sites() const { return sites_; }

  // Drops all but so many sites, as a `pairs` net does.
  void keep_best_sites(int wanted);
  // [position, cell, partner]: 1 more than the pair's class, or 0 for no pair. The partners are the
  // cells of `partners`.
  Value pair_classes();
  // [cell, partner]
  Value partners();

  // For each cell, those that are so many steps on in each direction. Off the board it is the area.
  std::vector<std::int32_t> cells_at(const std::vector<int>& steps) const;

 private:
  Value read_arms(const Input& input);
  Value find_sites(const Input& input);

  Graph& graph_;
  Rules rules_;
  Value arms_;
  Value sites_;
};

// Appends an entry of `filling`, for what lies off the board, to one of the value's `axes` axes.
Value padded(Graph& graph, const Value& value, int axis, int axes, float filling = 0);

}  // namespace tengen::onnx
