// The terminal's width and the allocator's settings, on Linux.
#pragma once

#include <optional>

namespace tengen {

// The columns of standard error: 0 if they are unknown, and nothing if it is not a terminal.
std::optional<int> terminal_width();

// LibTorch and PyTorch free and allocate the same large tensors for every batch. By default each
// would go back to the kernel and be faulted in again, which can take a third of the time.
void keep_freed_memory();

}  // namespace tengen
