#include "model/pairs/architecture.h"

#include "model/pairs/evaluator.h"
#include "model/pairs/plan.h"
#include "model/pairs/reader.h"

namespace tengen::pairs {
namespace {

RatedPoints rated_points(const NetShape& shape, const Rules& rules) {
  return
      [reader = Reader(rules, shape.sites), reading = Reading()](const Observation& seen) mutable {
        reader.read(seen, reading);
        return reading.set;
      };
}

std::size_t table_bytes(const NetShape& shape, const Rules& rules) {
  return sizeof(std::int16_t) * shape.channels *
         (pattern_count(rules) + shape.layers * kPairClasses);
}

}  // namespace

Architecture architecture() {
  return {.depth = &NetShape::layers,
          .layout = [](const NetShape& shape) { return plan_of(shape).layout; },
          .rated_points = rated_points,
          .evaluators = pair_evaluators,
          .prepared_bytes = table_bytes,
          // It learns from one sample at a time.
          .bytes_per_sample = [](const NetShape&, const Rules&) { return std::size_t{0}; }};
}

}  // namespace tengen::pairs
