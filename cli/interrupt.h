// Turns Ctrl-C, or a request to terminate, into a stop request. A second one ends the program.
#pragma once

#include <stop_token>

namespace tengen {

// Call it once, before any thread is started.
std::stop_token stop_on_interrupt();

}  // namespace tengen
