#include <malloc.h>

#include <csignal>
#include <iostream>
#include <sstream>

#include "cli/options.h"
#include "game/plugin/plugin.h"
#include "support/error.h"
#include "support/text.h"

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Training frees and allocates the same large tensors in every step. By default each would go
  // back to the kernel and be faulted in again.
  // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started yet.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 16 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
  // A write past `ulimit -f` then fails like any other, with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const tengen::Options options = tengen::parse_options(argc, argv);
    if (options.game && tengen::is_plugin(*options.game)) tengen::load_plugin(*options.game);
    const int status = options.command != nullptr ? options.command(options) : 0;
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const tengen::InputError& error) {
    std::istringstream message(std::string("tengen: ") + error.what());
    for (std::string line; std::getline(message, line);)
      std::cerr << tengen::printable(line) << '\n';
    return 2;
  } catch (const std::exception& error) {
    // LibTorch's messages go on with a stack trace.
    const std::string_view message = error.what();
    std::cerr << "tengen: " << message.substr(0, message.find('\n')) << '\n';
    return 1;
  }
}
