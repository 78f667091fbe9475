// Reads an engine's input on a thread of its own, so that a request to stop is seen while the
// engine thinks. Everything else waits in order.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace tengen {

struct Command {
  // The first word, in lower case, and the rest.
  std::string name;
  std::string arguments;
  // Fires if a later line asks the engine to hurry.
  std::stop_token stop;
  // Why the line could not be read, if so.
  std::exception_ptr fault{};

  void check() const {
    if (fault) std::rethrow_exception(fault);
  }
  std::string line() const { return name + ' ' + arguments; }
};

class CommandReader {
 public:
  // The two lists of words are in lower case, with spaces between. Those for stopping hurry all
  // earlier commands. Those for leaving end the input, and hurry them too.
  CommandReader(std::istream& input, std::string_view stop_words, std::string_view leave_words);

  // Waits for one. Nothing at the end of the input.
  std::optional<Command> next();
  bool is_idle();
  // Whether a search that ends now is too late to be answered.
  bool has_left() const { return has_left_; }

 private:
  void read(std::istream& input, std::string_view stop_words, std::string_view leave_words,
            const std::stop_token& done);

  std::mutex lock_;
  std::condition_variable_any changed_;
  std::deque<Command> waiting_;
  bool ended_ = false;
  std::atomic<bool> has_left_ = false;
  std::jthread thread_;
};

}  // namespace tengen
