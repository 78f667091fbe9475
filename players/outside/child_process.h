// Another program, spoken to in lines. Whatever it does wrong comes out as a Forfeit.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>

#include "search/player.h"
#include "support/files.h"

namespace tengen {

class ChildProcess {
 public:
  // Starts it without a shell, in its own directory. `farewell` is the line that asks it to end.
  ChildProcess(const std::filesystem::path& program, std::string farewell);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Ends it, and any processes that it has started.
  ~ChildProcess();

  // Sends `lines`, and returns the first line of output that `is_reply` accepts, trimmed. A
  // Forfeit tells what was printed in its place.
  std::string ask(std::string_view lines, double timeout_milliseconds, const std::stop_token& stop,
                  const std::function<bool(std::string_view)>& is_reply);

 private:
  std::string await(const Budget& budget, const std::function<bool(std::string_view)>& is_reply);
  bool has_ended() const;
  void wait_until_ready(const Descriptor& pipe, short event, const Budget& budget) const;
  void send(std::string_view lines, const Budget& budget) const;

  pid_t id_ = 0;
  pid_t watcher_ = 0;
  std::string farewell_;
  Descriptor alive_;
  Descriptor to_child_;
  Descriptor from_child_;
  std::string unread_;
  // Since the last request.
  std::string last_line_;
};

// The absolute path of an executable file; anything else is an InputError.
std::filesystem::path find_program(const std::string& path);

}  // namespace tengen
