// All that a page shows of a position or a session. docs/routes.md describes it.
#pragma once

#include "frontends/analysis/json.h"
#include "frontends/session/session.h"

namespace tengen::web {

inline constexpr double kMostSeatMilliseconds = 1e12;

// `record_json`, and how to draw the board and to read a click on it.
Json board_json(const Record& record);

Json session_json(const Session& session);
// From what that has under "state".
SessionState state_in(const Json& json);

}  // namespace tengen::web
