// Where the games of a match start: a numbered sequence of openings, made as they are needed.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <unordered_set>

#include "game/records/record_file.h"

namespace tengen {

// Each is an opening's `symmetric_hash`, which its mirror images share.
using OpeningKeys = std::unordered_set<std::uint64_t>;

struct OpeningSource {
  Rules rules;
  // The opening with this number, and if it has a choice, none of `used`. It may be slow, and runs
  // on several threads at once.
  std::function<Position(int number, const OpeningKeys& used)> make;
  // So many come from a file or a book, where a repeat does not mean that there are no others.
  int listed = 0;
};

Position position_after(const Rules& rules, std::span<const Point> moves);

// Any thread may use it, and no opening depends on which did.
class Openings {
 public:
  // `notify` hears when a book has run out, and when all openings have.
  explicit Openings(OpeningSource source, Notify notify = {})
      : source_(std::move(source)), notify_(std::move(notify)) {}

  int listed() const { return source_.listed; }
  Position at(int number);
  // Before any other call: the first `count`, which were `used`, will not be asked for or made.
  void skip(int count, OpeningKeys used);
  // Spares the making of an opening that a stored game began with.
  void recall(int number, std::span<const Point> moves);

 private:
  struct Entry {
    MoveList moves;
    bool is_repeat = false;
  };

  MoveList make(int number, const OpeningKeys& used) const;
  void accept_finished_drafts();

  OpeningSource source_;
  Notify notify_;
  std::mutex lock_;
  std::vector<Entry> accepted_;
  OpeningKeys used_;
  // By number. Threads make them without knowing of each other's, so one may turn out a repeat.
  std::map<int, std::shared_future<MoveList>> drafts_;
  // All before it are accepted or drafts.
  int next_draft_ = 0;
  bool has_left_the_book_ = false;
};

}  // namespace tengen
