#include "arena/openings/listed_openings.h"

#include <memory>

#include "game/symmetry.h"

namespace tengen {
namespace {

// A position is large, so this keeps only moves, and looks at no more of them than are asked for.
class ListedSequence {
 public:
  ListedSequence(const Rules& rules, std::vector<MoveList> listed)
      : rules_(rules), listed_(std::move(listed)) {}

  Position at(int number) {
    const std::scoped_lock lock(lock_);
    while (number >= std::ssize(distinct_) &&
           next_ < std::ssize(listed_) * Symmetry::count(rules_)) {
      if (seen_.insert(image(next_).hash_without_history()).second) distinct_.push_back(next_);
      ++next_;
    }
    return image(distinct_[number % distinct_.size()]);
  }

 private:
  // Images are numbered through the list, one symmetry after another.
  Position image(int number) const {
    const Symmetry symmetry(rules_, static_cast<int>(number / listed_.size()));
    Position position(rules_);
    for (const Point move : listed_[number % listed_.size()]) position.play(symmetry.of_move(move));
    return position;
  }

  Rules rules_;
  std::vector<MoveList> listed_;
  // The numbers of the images before `next_` that repeat no earlier position.
  std::vector<int> distinct_;
  std::unordered_set<std::uint64_t> seen_;
  int next_ = 0;
  std::mutex lock_;
};

}  // namespace

OpeningSource listed_openings(const Rules& rules, std::vector<MoveList> listed) {
  const auto count = static_cast<int>(listed.size());
  return {rules,
          [sequence = std::make_shared<ListedSequence>(rules, std::move(listed))](
              int number, const OpeningKeys&) { return sequence->at(number); },
          count};
}

}  // namespace tengen
