#include "frontends/cli/stop_deadline.h"

#include <condition_variable>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace tengen {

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
        std::cout << exit_message_ << std::flush;
        std::_Exit(kInterruptedStatus);
      }) {}

void StopDeadline::set_exit_message(std::string message) {
  const std::scoped_lock held(lock_);
  exit_message_ = std::move(message);
}

}  // namespace tengen
