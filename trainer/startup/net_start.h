// How a run begins: from random weights, or from a net that it keeps, grows or learns from.
#pragma once

#include "trainer/storage/run_directory.h"
#include "trainer/storage/run_state.h"

namespace tengen {

// Generation 0, with the config's shape.
RunState first_state(const Config& config, const std::optional<Net>& first_net);

// Whether the run's generation 0 is not that. False if it is gone, since then there is no telling.
bool began_otherwise(const RunDirectory& directory, const Config& config,
                     const std::optional<Net>& first_net);

}  // namespace tengen
