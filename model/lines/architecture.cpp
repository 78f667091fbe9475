#include "model/lines/architecture.h"

#include "model/lines/evaluator.h"
#include "model/lines/plan.h"
#include "model/sites/patterns.h"

namespace tengen::lines {
namespace {

RatedPoints rated_points(const NetShape& /*shape*/, const Rules& rules) {
  return [reader = SiteReader(rules)](const Observation& seen) { return reader.sites_of(seen); };
}

std::size_t table_bytes(const NetShape& shape, const Rules& rules) {
  return 2 * sizeof(std::int16_t) * shape.channels * pattern_count(rules);
}

}  // namespace

Architecture architecture() {
  return {.depth = &NetShape::layers,
          .layout = [](const NetShape& shape) { return plan_of(shape).layout; },
          .rated_points = rated_points,
          .evaluators = line_evaluators,
          .prepared_bytes = table_bytes,
          // It learns from one sample at a time.
          .bytes_per_sample = [](const NetShape&, const Rules&) { return std::size_t{0}; }};
}

}  // namespace tengen::lines
