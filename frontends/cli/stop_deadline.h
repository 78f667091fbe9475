// Ends the program soon after a stop request, even in the middle of a long step.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "support/platform/signals.h"

namespace tengen {

// For work whose files are whole at any moment, but whose steps may be long. It answers a stop
// request at once, and ends the program if it is still alive a second later.
class StopDeadline {
 public:
  explicit StopDeadline(const std::stop_token& stop);

  // What to print on standard output in that case.
  void set_last_words(std::string words);

 private:
  std::mutex lock_;
  std::string last_words_;
  std::jthread timer_;
};

}  // namespace tengen
