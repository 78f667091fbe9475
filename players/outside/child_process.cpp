#include "players/outside/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>

#include "players/entrant.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostBytesPerReply = 4 * kMebibyte;
constexpr int kMostDescriptors = 8192;
constexpr int kPollMilliseconds = 20;
constexpr double kMillisecondsToLeave = 300;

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
[[noreturn]] void become(const char* program, const char* directory, int input, int output) {
  // Its own group, so that its helpers can be ended with it.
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
  if (chdir(directory) == 0) execl(program, program, nullptr);
  _exit(127);
}

// Runs after a fork too. It joins the engine's group, and so ends along with it.
[[noreturn]] void watch(pid_t group, int pipe) {
  if (setpgid(0, group) != 0) _exit(0);
  dup2(pipe, STDIN_FILENO);
  // Or it would hold other engines' pipes open.
  for (int descriptor = STDOUT_FILENO; descriptor < kMostDescriptors; ++descriptor)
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

ChildProcess::ChildProcess(const std::filesystem::path& program, std::string farewell)
    : farewell_(std::move(farewell)) {
  // Writing to an engine that has crashed must fail, not end this program.
  std::signal(SIGPIPE, SIG_IGN);
  const std::filesystem::path directory = program.parent_path();
  Descriptor input;
  Descriptor output;
  std::tie(input, to_child_) = make_pipe();
  std::tie(from_child_, output) = make_pipe();
  check(fcntl(to_child_.number(), F_SETFL, O_NONBLOCK) == 0);
  id_ = fork();
  check(id_ >= 0);
  if (id_ == 0) become(program.c_str(), directory.c_str(), input.number(), output.number());
  setpgid(id_, id_);

  // Should this program be killed, the pipe closes and the watcher ends the engine's whole group.
  Descriptor watched;
  std::tie(watched, alive_) = make_pipe();
  watcher_ = fork();
  if (watcher_ == 0) watch(id_, watched.number());
}

ChildProcess::~ChildProcess() {
  const bool asked = write(to_child_.number(), farewell_.data(), farewell_.size()) > 0;
  for (const Stopwatch clock;
       asked && !has_ended() && clock.milliseconds() < kMillisecondsToLeave;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  if (watcher_ > 0 && kill(watcher_, SIGKILL) == 0) waitpid(watcher_, nullptr, 0);
}

// It is not reaped, so its number stays ours to signal.
bool ChildProcess::has_ended() const {
  siginfo_t state{};
  return waitid(P_PID, id_, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

void ChildProcess::wait_until_ready(const Descriptor& pipe, short event,
                                    const Budget& budget) const {
  pollfd wanted{pipe.number(), event, 0};
  while (!budget.out_of_time()) {
    const bool ended = has_ended();
    if (poll(&wanted, 1, kPollMilliseconds) > 0) return;
    if (ended) throw Forfeit("crashed or exited");
  }
  throw Forfeit(
      fmt::format("hung: no answer in time ({:.0f} ms)", budget.limits().milliseconds.value_or(0)));
}

void ChildProcess::send(std::string_view lines, const Budget& budget) const {
  while (!lines.empty()) {
    wait_until_ready(to_child_, POLLOUT, budget);
    const ssize_t count = write(to_child_.number(), lines.data(), lines.size());
    if (count < 0 && errno != EAGAIN) throw Forfeit("crashed or exited");
    lines.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

std::string ChildProcess::ask(std::string_view lines, double timeout_milliseconds,
                              const std::stop_token& stop,
                              const std::function<bool(std::string_view)>& is_reply) {
  const Budget budget({timeout_milliseconds}, stop);
  last_line_.clear();
  try {
    send(lines, budget);
    return await(budget, is_reply);
  } catch (const Forfeit& reason) {
    if (!trim(unread_).empty()) last_line_ = trim(unread_);
    if (last_line_.empty()) throw;
    throw Forfeit(fmt::format("{}, after printing {}", reason.what(), quote(last_line_)));
  }
}

std::string ChildProcess::await(const Budget& budget,
                                const std::function<bool(std::string_view)>& is_reply) {
  std::array<char, 1 << 16> block{};
  std::size_t received = 0;
  while (true) {
    std::size_t begin = 0;
    for (std::size_t end = 0; (end = unread_.find_first_of("\r\n", begin)) != std::string::npos;) {
      const std::string line(trim(std::string_view(unread_).substr(begin, end - begin)));
      begin = end + 1;
      if (!line.empty()) last_line_ = line;
      if (!is_reply(line)) continue;
      unread_.erase(0, begin);
      return line;
    }
    unread_.erase(0, begin);
    if (received > kMostBytesPerReply) throw Forfeit("flooded its output without answering");
    wait_until_ready(from_child_, POLLIN, budget);
    const ssize_t count = read(from_child_.number(), block.data(), block.size());
    if (count <= 0) throw Forfeit("crashed or exited");
    unread_.append(block.data(), count);
    received += count;
  }
}

}  // namespace tengen
