#include "cli/interrupt.h"

#include <csignal>
#include <cstdlib>
#include <thread>

#include "cli/commands.h"
#include "support/stopwatch.h"

namespace tengen {

std::stop_token stop_on_interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::stop_source source;
  std::thread([signals, source]() mutable {
    int received = 0;
    sigwait(&signals, &received);
    source.request_stop();
    // Wrappers such as timeout(1) deliver one signal twice.
    for (const Stopwatch since_first; since_first.seconds() < 0.5;) sigwait(&signals, &received);
    std::_Exit(kInterruptedStatus);
  }).detach();
  return source.get_token();
}

}  // namespace tengen
