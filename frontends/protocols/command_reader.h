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
  // A stop is requested if a later line tells the engine to stop searching.
  std::stop_token stop;
  // The error, if the line could not be read.
  std::exception_ptr error{};

  void check() const {
    if (error) std::rethrow_exception(error);
  }
  std::string line() const { return name + ' ' + arguments; }
};

// `words` are separated by spaces.
bool is_one_of(std::string_view word, std::string_view words);

class CommandReader {
 public:
  // Both lists of words are in lower case and separated by spaces. A stop word stops the searches
  // of all earlier commands. A quit word does that too, and ends the input.
  CommandReader(std::istream& input, std::string_view stop_words, std::string_view quit_words);

  // Waits for a command. Returns nothing at the end of the input.
  std::optional<Command> next();
  bool is_idle();
  // After a quit word, a search that ends must not print its move.
  bool has_quit() const { return has_quit_; }

 private:
  void read(std::istream& input, std::string_view stop_words, std::string_view quit_words,
            const std::stop_token& done);

  std::mutex lock_;
  std::condition_variable_any changed_;
  std::deque<Command> waiting_;
  bool ended_ = false;
  std::atomic<bool> has_quit_ = false;
  std::jthread thread_;
};

}  // namespace tengen
