#include "arena/players/outside/child_process.h"

#include <thread>

#include "arena/players/entrant.h"
#include "arena/players/outside/outside_player.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostBytesPerReply = 4 * kMebibyte;
constexpr int kPollMilliseconds = 20;
constexpr double kExitMilliseconds = 300;

}  // namespace

std::filesystem::path engine_program(const std::string& path) { return find_program(path); }

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           std::string quit_command)
    : process_(program, std::move(arguments)), quit_command_(std::move(quit_command)) {}

ChildProcess::~ChildProcess() {
  const bool asked = process_.write(quit_command_) > 0;
  for (const Stopwatch clock;
       asked && !process_.has_ended() && clock.milliseconds() < kExitMilliseconds;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void ChildProcess::wait_until_ready(Process::Pipe pipe, const Budget& budget) const {
  while (!budget.out_of_time()) {
    const bool ended = process_.has_ended();
    if (process_.is_ready(pipe, kPollMilliseconds)) return;
    if (ended) throw Forfeit("crashed or exited");
  }
  throw Forfeit(
      fmt::format("hung: no answer in time ({:.0f} ms)", budget.limits().milliseconds.value_or(0)));
}

void ChildProcess::send(std::string_view lines, const Budget& budget) const {
  while (!lines.empty()) {
    wait_until_ready(Process::Pipe::Input, budget);
    const std::optional<std::size_t> count = process_.write(lines);
    if (!count) throw Forfeit("crashed or exited");
    lines.remove_prefix(*count);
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
    wait_until_ready(Process::Pipe::Output, budget);
    const std::size_t count = process_.read(block);
    if (count == 0) throw Forfeit("crashed or exited");
    unread_.append(block.data(), count);
    received += count;
  }
}

}  // namespace tengen
