// Runs another program and exchanges lines of text with it. Any failure of its own is a Forfeit.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "search/player.h"
#include "support/platform/process.h"

namespace tengen {

class ChildProcess {
 public:
  // `quit_command` is the line that asks it to exit.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               std::string quit_command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Sends `lines`, and returns the first line of output that `is_reply` accepts, trimmed. A
  // Forfeit quotes what the program printed instead.
  std::string ask(std::string_view lines, double timeout_milliseconds, const std::stop_token& stop,
                  const std::function<bool(std::string_view)>& is_reply);

 private:
  std::string await(const Budget& budget, const std::function<bool(std::string_view)>& is_reply);
  void wait_until_ready(Process::Pipe pipe, const Budget& budget) const;
  void send(std::string_view lines, const Budget& budget) const;

  Process process_;
  std::string quit_command_;
  std::string unread_;
  // The last line that it has printed since the last request.
  std::string last_line_;
};

}  // namespace tengen
