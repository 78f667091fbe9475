// Another program, with pipes to its input and output.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/platform/descriptor.h"

namespace tengen {

class Process {
 public:
  enum class Pipe : std::uint8_t { Input, Output };

  // Starts it without a shell, in its own directory.
  Process(const std::filesystem::path& program, std::vector<std::string> arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Ends it, and any processes that it has started.
  ~Process();

  bool has_ended() const;
  bool is_ready(Pipe pipe, int within_milliseconds) const;
  // How much of it fitted without waiting. Nothing if the pipe is broken.
  std::optional<std::size_t> write(std::string_view bytes) const;
  // How much there was, and 0 at the end.
  std::size_t read(std::span<char> block) const;

 private:
  pid_t id_ = 0;
  pid_t watcher_ = 0;
  Descriptor alive_;
  Descriptor to_child_;
  Descriptor from_child_;
};

// The absolute path of an executable file; anything else is an InputError.
std::filesystem::path find_program(const std::string& path);

}  // namespace tengen
