// Another program, spoken to in lines. Whatever it does wrong comes out as a Forfeit.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "search/player.h"
#include "support/platform/process.h"

namespace tengen {

class ChildProcess {
 public:
  // `farewell` is the line that asks it to end.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               std::string farewell);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Sends `lines`, and returns the first line of output that `is_reply` accepts, trimmed. A
  // Forfeit tells what was printed in its place.
  std::string ask(std::string_view lines, double timeout_milliseconds, const std::stop_token& stop,
                  const std::function<bool(std::string_view)>& is_reply);

 private:
  std::string await(const Budget& budget, const std::function<bool(std::string_view)>& is_reply);
  void wait_until_ready(Process::Pipe pipe, const Budget& budget) const;
  void send(std::string_view lines, const Budget& budget) const;

  Process process_;
  std::string farewell_;
  std::string unread_;
  // Since the last request.
  std::string last_line_;
};

}  // namespace tengen
