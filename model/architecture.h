// All that the rest of Tengen needs of a kind of net, short of LibTorch; torch/definition.h has
// that part. Each kind fills one in, in its own folder.
#pragma once

#include "model/layout.h"
#include "model/shape.h"
#include "search/evaluator.h"

namespace tengen {

struct Net;

// The points that a net gives a logit for. It serves one thread.
using RatedPoints = std::function<PointSet(const Observation&)>;

struct Architecture {
  // Which of its sizes counts its layers.
  int NetShape::* depth;
  // A shape that cannot be built is an InputError.
  Layout (*layout)(const NetShape&);
  RatedPoints (*rated_points)(const NetShape&, const Rules&);
  // For the CPU, where a leaf's result must not depend on any other. Preparing the net may use
  // `threads` threads.
  EvaluatorFactory (*evaluators)(const Net&, int threads);
  // About what a net takes once it is prepared, and what a CPU keeps for each sample of a batch.
  std::size_t (*prepared_bytes)(const NetShape&, const Rules&);
  std::size_t (*bytes_per_sample)(const NetShape&, const Rules&);
};

const Architecture& architecture_of(NetKind kind);

inline Layout layout_of(const NetShape& shape) { return architecture_of(shape.kind).layout(shape); }

// Such as "lines 1x32", "resnet 4x32" or "lines 3x32 value_units=128".
std::string to_string(const NetShape& shape);

}  // namespace tengen
