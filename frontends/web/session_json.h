// Converts positions and sessions to the JSON that the page shows. docs/routes.md describes it.
#pragma once

#include "frontends/analysis/json.h"
#include "frontends/session/session.h"

namespace tengen::web {

inline constexpr double kMostSeatMilliseconds = 1e12;

// Returns `record_json` with the keys that say how to draw the board and to read a click on it.
Json board_json(const Record& record);

Json session_json(const Session& session);
// Parses what `session_json` writes under "state".
SessionState state_in(const Json& json);

}  // namespace tengen::web
