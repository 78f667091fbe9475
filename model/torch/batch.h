// Positions as the tensors that a net's LibTorch definition reads. Only for use within model/.
#pragma once

#include "model/input/reader.h"
#include "model/torch/tensors.h"

namespace tengen {

// Its tensors are on the CPU. Each position has a row for each of its sites, and then rows of
// padding up to the most that any position has.
struct Batch {
  // A resnet's input, as bytes: [position, y, x, plane].
  at::Tensor planes;

  // A pattern net's: [position, row, direction], for the patterns and for the lines. Lines are
  // numbered through the batch.
  at::Tensor patterns{};
  at::Tensor lines{};
  std::int64_t line_total = 0;
  // [is a site or is forbidden, position, row, 1]
  at::Tensor flags{};
  // Each pair both ways: [sender or receiver or class, link]. Rows are numbered through the batch.
  at::Tensor links{};

  // A `cells` net's: [position, site, and the rows, neighbours and classes of a CellSite].
  at::Tensor cells{};

  std::vector<PointSet> sites{};
};

Batch read_batch(const Plan& plan, const Rules& rules, InputReader& reader,
                 std::span<const Observation> observations);

}  // namespace tengen
