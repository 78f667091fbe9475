// Turns Ctrl-C, a request to terminate or a lost terminal into a stop request. A second one ends
// the program.
#pragma once

#include <mutex>
#include <string>
#include <thread>

namespace tengen {

// Call it once, before any thread is started.
std::stop_token stop_on_interrupt();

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
