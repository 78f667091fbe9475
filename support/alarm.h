// A stop token that fires after a time limit, or earlier if another token does.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace tengen {

// A time limit that is never reached. Infinity would overflow the clock.
inline constexpr double kNoTimeLimit = 1e9;

class Alarm {
 public:
  Alarm(double seconds, const std::stop_token& earlier)
      : forward_(earlier, [this] { source_.request_stop(); }),
        timer_([this, seconds](const std::stop_token& cancelled) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(
              lock, cancelled, std::chrono::duration<double>(seconds), [] { return false; });
          source_.request_stop();
        }) {}

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> forward_;
  std::jthread timer_;
};

}  // namespace tengen
