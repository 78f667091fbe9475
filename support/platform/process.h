// A child process, with pipes to its input and output.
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

  // Starts the program without a shell, in the program's own directory.
  Process(const std::filesystem::path& program, std::vector<std::string> arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills the process, and any processes that it has started.
  ~Process();

  bool has_ended() const;
  bool is_ready(Pipe pipe, int within_milliseconds) const;
  // Returns how many bytes fitted without blocking, or nothing if the pipe is broken.
  std::optional<std::size_t> write(std::string_view bytes) const;
  // Returns how many bytes were read, which is 0 at the end of the output.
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
