#include "search/classic/book.h"

#include <algorithm>

#include "game/records/record_file.h"
#include "game/symmetry.h"
#include "search/tactics/assess.h"

namespace tengen {
namespace {

constexpr std::int64_t kValueNodes = 1000;

// A position under every symmetry.
class Images {
 public:
  explicit Images(const Position& position) {
    for (int number = 0; number < Symmetry::count(position.rules()); ++number) {
      const Symmetry symmetry(position.rules(), number);
      images_.emplace_back(symmetry, symmetry(position));
    }
  }

  void play(Point move) {
    for (auto& [symmetry, image] : images_) image.play(symmetry.of_move(move));
  }
  const std::pair<Symmetry, Position>& least() const {
    return *std::ranges::min_element(
        images_, {}, [](const auto& image) { return image.second.hash_without_history(); });
  }

 private:
  std::vector<std::pair<Symmetry, Position>> images_;
};

}  // namespace

Book::Book(const std::filesystem::path& file, const Rules& rules) {
  read_records(file, GameChoice::of_openings(rules), [&](const Record& record) {
    Images images(record.position.after_moves(0));
    for (const Point move :
         record.position.moves().first(std::min(record.position.move_count(), kDepth))) {
      const auto& [symmetry, image] = images.least();
      auto& counts = moves_[image.hash_without_history()];
      const auto known =
          std::ranges::find(counts, symmetry.of_move(move), &std::pair<Point, int>::first);
      if (known == counts.end()) {
        counts.emplace_back(symmetry.of_move(move), 1);
      } else {
        ++known->second;
      }
      images.play(move);
    }
  });
}

Point Book::find(const Position& position) const {
  const Images images(position);
  const auto& [symmetry, image] = images.least();
  const auto found = moves_.find(image.hash_without_history());
  if (found == moves_.end()) return {};
  const Point favourite = std::ranges::max(found->second, {}, &std::pair<Point, int>::second).first;
  for (const Point move : position.legal_moves()) {
    if (symmetry.of_move(move) == favourite) return move;
  }
  return {};
}

Decision BookPlayer::decide(const Position& position, const Limits& limits,
                            const std::stop_token& stop) {
  player_->on_progress = on_progress;
  if (limits.focus != Focus()) return player_->decide(position, limits, stop);
  Position current = position;
  std::vector<Point> turn;
  while (current.is_in_turn_of(position)) {
    const Point move = book_->find(current);
    if (!move || !assess(current).moves.contains(move)) {
      if (turn.empty()) return player_->decide(position, limits, stop);
      turn.push_back(player_->decide(current, limits, stop).turn.front());
    } else {
      turn.push_back(move);
    }
    current.play(turn.back());
  }
  // A short search is enough to give the position a value.
  const Limits short_search{limits.milliseconds,
                            std::min(limits.nodes.value_or(kValueNodes), kValueNodes)};
  const std::optional<float> value = player_->decide(position, short_search, stop).value;
  return {turn, value, {}, 0, {{turn.front(), 0, 1, value.value_or(0), {}, turn}}};
}

}  // namespace tengen
