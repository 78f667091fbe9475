// The schedule by which a run's net grows. A small net learns fastest at first, and a large one
// ends up stronger.
#pragma once

#include <span>

#include "model/plan/shape.h"

namespace tengen {

struct GrowthStage {
  // The number of layers, or of residual blocks.
  int depth;
  int channels;
  // The stage is due once the net has learnt from this many samples, in all its runs together.
  std::int64_t samples;
};

using GrowthSchedule = std::vector<GrowthStage>;

// The text is "none", or like "3x32 at 1000000 then 4x64 at 8000000". Anything else is an
// InputError.
GrowthSchedule parse_growth(std::string_view text);
std::string to_string(const GrowthSchedule& schedule);

// Returns `shape`, made as large as every stage that is due after `samples`.
NetShape shape_after(NetShape shape, const GrowthSchedule& schedule,
                     std::int64_t samples = INT64_MAX);

// Throws an InputError unless a net that begins with `shape` can be built at every stage.
void check_growth(const NetShape& shape, const GrowthSchedule& schedule);

}  // namespace tengen
