// How a run of Tengen's own nets starts: from random weights, or from a net that it keeps, grows or
// takes as its teacher.
#pragma once

#include "trainer/hardware/hardware.h"
#include "trainer/startup/open_run.h"

namespace tengen {

// Settings that do not go together, or that need too much memory, are an InputError.
RunStart net_start(const Config& config, const std::optional<Net>& first_net,
                   const Hardware& hardware);

// Whether the run's generation 0 differs from that start. If its file is gone, the answer is no.
bool started_from_another_net(const RunDirectory& directory, const Config& config,
                              const std::optional<Net>& first_net);

}  // namespace tengen
