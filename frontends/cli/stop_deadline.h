// Ends the program soon after a stop request, even in the middle of a long step.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "support/platform/signals.h"

namespace tengen {

// Acknowledges a stop request at once, and exits if the program is still running a second later.
// That is safe only for work whose files are consistent at every moment.
class StopDeadline {
 public:
  explicit StopDeadline(const std::stop_token& stop);

  // Sets the text to print on standard output before such an exit.
  void set_exit_message(std::string message);

 private:
  std::mutex lock_;
  std::string exit_message_;
  std::jthread timer_;
};

}  // namespace tengen
