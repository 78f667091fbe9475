#include "arena/openings.h"

#include <algorithm>

#include "game/random_opening.h"
#include "game/symmetry.h"
#include "search/classic/alphabeta.h"
#include "search/classic/uct.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr int kCandidates = 6;
constexpr int kMostDraws = 100;
// By stones per turn: enough for a few depths.
constexpr std::array kJudgeNodes = {0, 800, 5000};

std::unique_ptr<Player> judge_for(const Rules& rules) {
  if (!rules.has_rows()) return std::make_unique<Uct>(Uct::Rollouts::Random, kMebibyte);
  return std::make_unique<AlphaBeta>(rules, AlphaBetaSettings{.table_bytes = kMebibyte / 8});
}

}  // namespace

Openings::Openings(const Rules& rules, std::uint64_t seed)
    : rules_(rules), random_(seed), judge_(judge_for(rules)) {}

Openings::Openings(const std::vector<Position>& listed) : rules_(listed.front().rules()) {
  for (int number = 0; number < Symmetry::count(rules_); ++number) {
    for (const Position& opening : listed) {
      const Position image = Symmetry(rules_, number)(opening);
      if (seen_.insert(image.hash()).second) positions_.push_back(image);
    }
  }
}

Position Openings::at(int number) {
  std::unique_lock lock(lock_);
  if (make_) {
    const auto claim = [&](int wanted) {
      return made_.try_emplace(wanted, std::async(std::launch::deferred, std::cref(make_), wanted));
    };
    const auto entry = claim(number).first;
    // An opening is asked for once for each colour. The second makes a later one rather than wait.
    const std::shared_future<Position> work =
        (++asked_[number] % 2 == 1 ? entry : claim(made_.rbegin()->first + 1).first)->second;
    const std::shared_future<Position> opening = entry->second;
    lock.unlock();
    work.wait();
    return opening.get();
  }
  while (judge_ && number >= std::ssize(positions_)) positions_.push_back(generate(*judge_));
  return positions_[number % positions_.size()];
}

Position Openings::generate(Player& judge) {
  const int most_stones = std::clamp(rules_.area() / 8, 2, 7);
  const int fewest_stones = std::max(most_stones - 4, 1);
  // Lower is better: a decided game, a repeat, and then how uneven it is.
  std::tuple<bool, bool, float> best_flaws{true, true, 2};
  Position best(rules_);
  for (int draw = 0, judged = 0; draw < kMostDraws && judged < kCandidates; ++draw) {
    const Position opening =
        random_opening(rules_, random_.between(fewest_stones, most_stones), random_);
    const bool repeat = seen_.contains(symmetric_hash(opening));
    if (repeat && draw < kMostDraws - kCandidates) continue;
    judge.new_game(0);
    const float lead =
        std::abs(judge.decide(opening, {.nodes = kJudgeNodes[rules_.stones_per_turn]}, {})
                     .value.value_or(0));
    const std::tuple flaws{lead == 1, repeat, lead};
    if (lead < 1) ++judged;
    if (flaws < best_flaws) std::tie(best_flaws, best) = std::tie(flaws, opening);
  }
  seen_.insert(symmetric_hash(best));
  return best;
}

}  // namespace tengen
