// When a run's net grows, and to what. A small net learns fastest at first, and a large one ends
// higher.
#pragma once

#include <span>

#include "model/plan/shape.h"

namespace tengen {

struct GrowthStage {
  // Layers, or blocks.
  int depth;
  int channels;
  // All that the net has learnt from, in any run.
  std::int64_t samples;
};

using GrowthSchedule = std::vector<GrowthStage>;

// "none", or such as "3x32 at 1000000 then 4x64 at 8000000". Anything else is an InputError.
GrowthSchedule parse_growth(std::string_view text);
std::string to_string(const GrowthSchedule& schedule);

// `shape`, made as large as every stage that is due after so many samples.
NetShape shape_after(NetShape shape, const GrowthSchedule& schedule,
                     std::int64_t samples = INT64_MAX);

// An InputError unless a net that begins with `shape` can be built at every stage.
void check_growth(const NetShape& shape, const GrowthSchedule& schedule);

}  // namespace tengen
