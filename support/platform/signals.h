// Signal handling: Ctrl-C, broken pipes and file size limits.
#pragma once

#include <stop_token>

namespace tengen {

// What a shell reports for a program that Ctrl-C has ended.
inline constexpr int kInterruptedStatus = 130;

// Turns Ctrl-C, a request to terminate or a lost terminal into a stop request. A second one ends
// the program. Call it once, before any thread of ours is started.
std::stop_token stop_on_interrupt();

// After these calls, a write that would raise the signal fails with an error instead.
void ignore_sigpipe();
void ignore_sigxfsz();

}  // namespace tengen
