// Plays an event from start to end, as `eval` does: with its progress, its store and its test.
#pragma once

#include "arena/progress.h"
#include "arena/report.h"

namespace tengen {

// `store` may be null. After a stop request, the report has the games so far. That of a test that
// has ended has only the games that the test took.
Report evaluate(const Event& event, Openings& openings, GameStore* store, MatchProgress& progress,
                const std::stop_token& stop);

}  // namespace tengen
