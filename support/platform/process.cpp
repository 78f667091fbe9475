#include "support/platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "support/error.h"
#include "support/platform/signals.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr int kMaxDescriptors = 8192;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot start an engine");
}

// The end to read, and the end to write.
std::pair<Descriptor, Descriptor> make_pipe() {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// Runs between fork and exec, where only async-signal-safe calls are allowed.
[[noreturn]] void exec_child(char* const* words, const char* directory, int input, int output) {
  // The child gets its own process group, so that its helpers can be killed with it.
  setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere >= 0) dup2(nowhere, STDERR_FILENO);
  if (chdir(directory) == 0) execv(words[0], words);
  _exit(127);
}

// Runs after a fork too. It joins the engine's group, and so ends along with it.
[[noreturn]] void watch(pid_t group, int pipe) {
  if (setpgid(0, group) != 0) _exit(0);
  dup2(pipe, STDIN_FILENO);
  // Otherwise the watcher would hold other engines' pipes open.
  for (int descriptor = STDOUT_FILENO; descriptor < kMaxDescriptors; ++descriptor)
    close(descriptor);
  char byte = 0;
  while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) {
  }
  kill(0, SIGKILL);
  _exit(0);
}

}  // namespace

std::filesystem::path find_program(const std::string& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable) || access(path.c_str(), X_OK) != 0) {
    throw InputError("{} is not an executable file", quote(path));
  }
  return std::filesystem::absolute(path);
}

Process::Process(const std::filesystem::path& program, std::vector<std::string> arguments) {
  ignore_sigpipe();
  const std::filesystem::path directory = program.parent_path();
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
  Descriptor input;
  Descriptor output;
  std::tie(input, to_child_) = make_pipe();
  std::tie(from_child_, output) = make_pipe();
  check(fcntl(to_child_.number(), F_SETFL, O_NONBLOCK) == 0);
  id_ = fork();
  check(id_ >= 0);
  if (id_ == 0) exec_child(words.data(), directory.c_str(), input.number(), output.number());
  setpgid(id_, id_);

  // Should this program be killed, the pipe closes and the watcher ends the engine's whole group.
  Descriptor watched;
  std::tie(watched, alive_) = make_pipe();
  watcher_ = fork();
  if (watcher_ == 0) watch(id_, watched.number());
}

Process::~Process() {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  if (watcher_ > 0 && kill(watcher_, SIGKILL) == 0) waitpid(watcher_, nullptr, 0);
}

// The child is not reaped, so its process ID stays ours to signal.
bool Process::has_ended() const {
  siginfo_t state{};
  return waitid(P_PID, id_, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

bool Process::is_ready(Pipe pipe, int within_milliseconds) const {
  pollfd wanted = pipe == Pipe::Input ? pollfd{to_child_.number(), POLLOUT, 0}
                                      : pollfd{from_child_.number(), POLLIN, 0};
  return poll(&wanted, 1, within_milliseconds) > 0;
}

std::optional<std::size_t> Process::write(std::string_view bytes) const {
  const ssize_t count = ::write(to_child_.number(), bytes.data(), bytes.size());
  if (count < 0 && errno != EAGAIN) return std::nullopt;
  return std::max<ssize_t>(count, 0);
}

std::size_t Process::read(std::span<char> block) const {
  return std::max<ssize_t>(::read(from_child_.number(), block.data(), block.size()), 0);
}

}  // namespace tengen
