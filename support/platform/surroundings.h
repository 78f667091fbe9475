// The rest that the tengen program asks of Linux.
#pragma once

#include <optional>

namespace tengen {

// Of standard error, in columns: 0 if it is unknown, and nothing if that is no terminal.
std::optional<int> terminal_width();

// Training frees and allocates the same large tensors in every step. By default each would go back
// to the kernel and be faulted in again. Call it before any thread is started.
void keep_freed_memory();

}  // namespace tengen
