#include "support/platform/signals.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "support/stopwatch.h"

namespace tengen {

std::stop_token stop_on_interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // nohup ignores SIGHUP, and waiting for the signal would undo that.
  struct sigaction hang_up{};
  if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::stop_source source;
  std::thread waiting([signals, source]() mutable {
    int received = 0;
    sigwait(&signals, &received);
    source.request_stop();
    // Wrappers such as timeout(1) deliver one signal twice.
    for (const Stopwatch since_first; since_first.seconds() < 0.5;) sigwait(&signals, &received);
    std::_Exit(kInterruptedStatus);
  });
  // An interpreter's threads are there already, and block nothing, so they pass the signals on.
  static std::atomic<pthread_t> waiter;
  waiter = waiting.native_handle();
  waiting.detach();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (sigismember(&signals, number) == 1)
      std::signal(number, [](int received) { pthread_kill(waiter, received); });
  }
  return source.get_token();
}

void ignore_sigpipe() { std::signal(SIGPIPE, SIG_IGN); }

void ignore_sigxfsz() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace tengen
