#include "play/command_reader.h"

#include <algorithm>
#include <utility>

#include "support/line_input.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostWaiting = 1000;
// Piskvork kills an engine 700 ms after END.
constexpr std::chrono::milliseconds kTimeToFinish(500);

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, " "), word) > 0;
}

}  // namespace

CommandReader::CommandReader(std::istream& input, std::string_view stop_words,
                             std::string_view leave_words)
    : thread_([this, &input, stop_words, leave_words](const std::stop_token& done) {
        read(input, stop_words, leave_words, done);
      }) {}

void CommandReader::read(std::istream& input, std::string_view stop_words,
                         std::string_view leave_words, const std::stop_token& done) {
  // Or each read would flush the output from this thread.
  input.tie(nullptr);
  std::stop_source hurry;
  bool leaves = false;
  while (const std::optional<std::string> line = read_line(input)) {
    const std::string_view text = trim(without_byte_order_mark(*line));
    const std::size_t space = std::min(text.find_first_of(" \t"), text.size());
    Command command{lower_case(text.substr(0, space)), std::string(trim(text.substr(space))),
                    hurry.get_token()};
    leaves = is_among(command.name, leave_words);
    if (leaves) break;
    if (is_among(command.name, stop_words)) {
      std::exchange(hurry, {}).request_stop();
    } else if (!text.empty()) {
      std::unique_lock lock(lock_);
      if (!changed_.wait(lock, done, [&] { return waiting_.size() < kMostWaiting; })) break;
      waiting_.push_back(std::move(command));
      changed_.notify_all();
    }
  }
  std::unique_lock lock(lock_);
  ended_ = true;
  changed_.notify_all();
  if (!leaves) return;
  changed_.wait_for(lock, done, kTimeToFinish, [] { return false; });
  hurry.request_stop();
}

std::optional<Command> CommandReader::next() {
  std::unique_lock lock(lock_);
  changed_.wait(lock, [&] { return ended_ || !waiting_.empty(); });
  if (waiting_.empty()) return std::nullopt;
  Command command = std::move(waiting_.front());
  waiting_.pop_front();
  changed_.notify_all();
  return command;
}

bool CommandReader::is_idle() {
  const std::scoped_lock lock(lock_);
  return waiting_.empty() && !ended_;
}

}  // namespace tengen
