// Where the games of a match start: a numbered sequence of openings, made as they are needed.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <unordered_set>

#include "game/records/record_file.h"

namespace tengen {

// Each key is an opening's `symmetric_hash`, which its mirror images share.
using OpeningKeys = std::unordered_set<std::uint64_t>;

struct OpeningSource {
  Rules rules;
  // Makes the opening with this number, avoiding `used` if it can. It may be slow, and runs on
  // several threads at once.
  std::function<Position(int number, const OpeningKeys& used)> make;
  // This many come from a file or a book, where a repeat does not mean that there are no others.
  int listed = 0;
};

Position position_after(const Rules& rules, std::span<const Point> moves);

// The sequence is thread-safe, and no opening depends on which thread made it.
class Openings {
 public:
  // `notify` is told when a book has run out, and when all openings have.
  explicit Openings(OpeningSource source, Notify notify = {})
      : source_(std::move(source)), notify_(std::move(notify)) {}

  int listed() const { return source_.listed; }
  Position at(int number);
  // Skips the first `count` openings, whose keys are `used`. It must be the first call.
  void skip(int count, OpeningKeys used);
  // Supplies the opening of a stored game, so that it need not be made again.
  void recall(int number, std::span<const Point> moves);

 private:
  struct Entry {
    MoveList moves;
    bool is_repeat = false;
  };

  void accept_finished_drafts();

  OpeningSource source_;
  Notify notify_;
  std::mutex lock_;
  std::vector<Entry> accepted_;
  OpeningKeys used_;
  // The openings being made, by number. Threads make them independently, so one may be a repeat.
  std::map<int, std::shared_future<MoveList>> drafts_;
  // All openings before this number are accepted or being made.
  int next_draft_ = 0;
  bool has_left_the_book_ = false;
};

}  // namespace tengen
