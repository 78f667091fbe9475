// Plays an event from start to end, as `eval` does, with its progress, its game store and its SPRT.
#pragma once

#include "arena/progress.h"
#include "arena/report.h"

namespace tengen {

// `store` may be null. After a stop request, the report has the games so far. Once an SPRT has
// ended, the report has only the games that it counted.
Report evaluate(const Event& event, Openings& openings, GameStore* store, MatchProgress& progress,
                const std::stop_token& stop);

}  // namespace tengen
