#include "arena/openings/openings.h"

#include <fmt/format.h>

#include <utility>

#include "game/symmetry.h"

namespace tengen {

Position position_after(const Rules& rules, std::span<const Point> moves) {
  Position position(rules);
  for (const Point move : moves) position.play(move);
  return position;
}

Position Openings::at(int number) {
  std::unique_lock lock(lock_);
  for (bool may_work_ahead = true; number >= std::ssize(accepted_); accept_finished_drafts()) {
    while (next_draft_ < std::ssize(accepted_) || drafts_.contains(next_draft_)) ++next_draft_;
    // An opening is asked for once for each colour. The second makes a later one rather than wait.
    std::packaged_task<MoveList(int)> task(
        [&](int next) { return source_.make(next, {}).move_list(); });
    const int next = next_draft_;
    const bool is_awaited = drafts_.contains(static_cast<int>(accepted_.size()));
    if (next <= number || (is_awaited && may_work_ahead)) {
      may_work_ahead = next <= number;
      drafts_[next] = task.get_future();
      lock.unlock();
      task(next);
    } else {
      const std::shared_future<MoveList> awaited = drafts_.begin()->second;
      lock.unlock();
      awaited.wait();
    }
    lock.lock();
  }
  const Entry& entry = accepted_[number];
  const bool is_past_the_list = number >= source_.listed && notify_;
  if (is_past_the_list && !entry.is_repeat && source_.listed > 0 &&
      !std::exchange(has_left_the_book_, true)) {
    notify_(
        fmt::format("the book's {} openings have run out; further ones are balanced on the spot",
                    source_.listed));
  } else if (is_past_the_list && entry.is_repeat) {
    std::exchange(notify_, {})(fmt::format(
        "the openings have run out after {} distinct {}, and are used again; all games from one "
        "opening count as one observation",
        used_.size(), used_.size() == 1 ? "one" : "ones"));
  }
  return position_after(source_.rules, entry.moves);
}

void Openings::skip(int count, OpeningKeys used) {
  accepted_.resize(count);
  used_ = std::move(used);
}

void Openings::recall(int number, std::span<const Point> moves) {
  const std::scoped_lock lock(lock_);
  if (number < std::ssize(accepted_)) return;
  std::promise<MoveList> known;
  known.set_value({moves.begin(), moves.end()});
  drafts_.emplace(number, known.get_future());
  accept_finished_drafts();
}

void Openings::accept_finished_drafts() {
  const auto is_new = [&](const MoveList& moves) {
    return used_.insert(symmetric_hash(position_after(source_.rules, moves))).second;
  };
  while (!drafts_.empty()) {
    const auto& [number, draft] = *drafts_.begin();
    if (number != std::ssize(accepted_) ||
        draft.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return;
    Entry entry{draft.get()};
    if (!is_new(entry.moves)) {
      entry.moves = source_.make(number, used_).move_list();
      entry.is_repeat = !is_new(entry.moves);
    }
    accepted_.push_back(std::move(entry));
    drafts_.erase(drafts_.begin());
  }
}

}  // namespace tengen
