#include "frontends/protocols/command_reader.h"

#include <algorithm>
#include <utility>

#include "support/line_input.h"
#include "support/stopwatch.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostWaiting = 1000;
// A script sends END right behind its last request, and still wants the answer. Piskvork kills an
// engine 700 ms after END.
constexpr double kScriptMilliseconds = 50;
constexpr std::chrono::milliseconds kTimeToFinish(500);

std::optional<Command> read_command(std::istream& input, const std::stop_token& stop) {
  try {
    const std::optional<std::string> line = read_line(input);
    if (!line) return std::nullopt;
    const std::string_view text = trim(without_byte_order_mark(*line));
    const std::size_t space = std::min(text.find_first_of(" \t"), text.size());
    return Command{lower_case(text.substr(0, space)), std::string(trim(text.substr(space))), stop};
  } catch (const InputError&) {
    return Command{"", "", stop, std::current_exception()};
  }
}

}  // namespace

bool is_one_of(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, " "), word) > 0;
}

CommandReader::CommandReader(std::istream& input, std::string_view stop_words,
                             std::string_view quit_words)
    : thread_([this, &input, stop_words, quit_words](const std::stop_token& done) {
        read(input, stop_words, quit_words, done);
      }) {}

void CommandReader::read(std::istream& input, std::string_view stop_words,
                         std::string_view quit_words, const std::stop_token& done) {
  // Otherwise each read would flush the output from this thread.
  input.tie(nullptr);
  std::stop_source stop_search;
  bool quits = false;
  Stopwatch pause;
  while (std::optional<Command> command = read_command(input, stop_search.get_token())) {
    quits = is_one_of(command->name, quit_words);
    if (quits) break;
    if (is_one_of(command->name, stop_words)) {
      std::exchange(stop_search, {}).request_stop();
    } else if (!command->name.empty() || command->error) {
      std::unique_lock lock(lock_);
      if (!changed_.wait(lock, done, [&] { return waiting_.size() < kMostWaiting; })) break;
      waiting_.push_back(std::move(*command));
      pause = {};
      changed_.notify_all();
    }
  }
  std::unique_lock lock(lock_);
  ended_ = true;
  changed_.notify_all();
  if (!quits) return;
  if (pause.milliseconds() < kScriptMilliseconds)
    changed_.wait_for(lock, done, kTimeToFinish, [] { return false; });
  has_quit_ = true;
  stop_search.request_stop();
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
