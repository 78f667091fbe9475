// What the pattern nets' readers do, as a part of an ONNX graph. It has a row for every cell, and
// the rows of those that are no site are kept at zero.
#pragma once

#include "model/onnx/nets.h"

namespace tengen::onnx {

class SiteGraph {
 public:
  SiteGraph(Graph& graph, const Rules& rules, const Input& input);

  // [position, cell, direction], as floats: the arm before times the number of arms, plus the arm
  // after.
  const Value& arms() const { return arms_; }
  // [position, cell]
  const Value& sites() const { return sites_; }

  // Drops all but so many, as a `pairs` net does.
  void keep_hottest(int wanted);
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

// With one more entry of `filling` at the end of the axis, of so many, for what lies off the board.
Value padded(Graph& graph, const Value& value, int axis, int axes, float filling = 0);

}  // namespace tengen::onnx
