// The terminal's width and the allocator's settings, on Linux.
#pragma once

#include <optional>

namespace tengen {

// The columns of standard error: 0 if they are unknown, and nothing if it is not a terminal.
std::optional<int> terminal_width();

// Training frees and allocates the same large tensors in every step. By default each would go back
// to the kernel and be faulted in again. Call it before any thread is started.
void keep_freed_memory();

}  // namespace tengen
