#include "support/platform/surroundings.h"

#include <malloc.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace tengen {

std::optional<int> terminal_width() {
  if (isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  return window.ws_col;
}

void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): glibc locks its arena for each call.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 16 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace tengen
