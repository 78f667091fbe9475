#include "cli/interrupt.h"

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "cli/commands.h"
#include "support/stopwatch.h"

namespace tengen {

std::stop_token stop_on_interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // nohup has it ignored, and waiting for it would undo that.
  struct sigaction hang_up{};
  if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    sigaddset(&signals, SIGHUP);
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

StopDeadline::StopDeadline(const std::stop_token& stop)
    : timer_([this, stop](const std::stop_token& finished) {
        constexpr std::chrono::seconds kTimeToStop(1);
        std::condition_variable_any changed;
        const std::stop_callback wake(stop, [&] {
          const std::scoped_lock held(lock_);
          changed.notify_all();
        });
        std::unique_lock held(lock_);
        if (!changed.wait(held, finished, [&] { return stop.stop_requested(); })) return;
        std::cerr << "Stopping.\n";
        changed.wait_for(held, finished, kTimeToStop, [] { return false; });
        if (finished.stop_requested()) return;
        std::cout << last_words_ << std::flush;
        std::_Exit(kInterruptedStatus);
      }) {}

void StopDeadline::set_last_words(std::string words) {
  const std::scoped_lock held(lock_);
  last_words_ = std::move(words);
}

}  // namespace tengen
