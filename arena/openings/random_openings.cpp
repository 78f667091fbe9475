#include "arena/openings/random_openings.h"

#include <algorithm>

#include "game/mechanics.h"
#include "game/random_opening.h"
#include "game/symmetry.h"
#include "search/classic/alphabeta.h"
#include "search/classic/uct.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr int kCandidates = 6;
constexpr int kMaxDraws = 100;
// The index is the stones per turn. Each budget is enough for a few depths.
constexpr std::array kJudgeNodes = {0, 800, 5000};
constexpr int kPythonJudgeNodes = 40;

std::unique_ptr<Player> judge_for(const Rules& rules) {
  if (!rules.has_rows()) return std::make_unique<Uct>(Uct::Rollouts::Patterns, kMebibyte);
  return std::make_unique<AlphaBeta>(rules, AlphaBetaSettings{.table_bytes = kMebibyte / 8});
}

// Each opening depends on those before it.
class RandomSequence {
 public:
  RandomSequence(const Rules& rules, std::uint64_t seed, std::stop_token stop)
      : rules_(rules), random_(seed), stop_(std::move(stop)), judge_(judge_for(rules)) {}

  Position at(int number) {
    const std::scoped_lock lock(lock_);
    while (number >= std::ssize(made_)) made_.push_back(generate());
    return position_after(rules_, made_[number]);
  }

 private:
  MoveList generate() {
    const int most_stones = opening_scale(rules_) * std::clamp(rules_.area() / 8, 2, 7);
    const int fewest_stones = std::max(most_stones - 4, 1);
    // Lower is better: a decided game, a repeat, and then how uneven it is.
    std::tuple<bool, bool, float> best_flaws{true, true, 2};
    Position best(rules_);
    for (int draw = 0, judged = 0; draw < kMaxDraws && judged < kCandidates; ++draw) {
      const Position opening =
          random_opening(rules_, random_.between(fewest_stones, most_stones), random_);
      const bool repeat = seen_.contains(symmetric_hash(opening));
      if (repeat && draw < kMaxDraws - kCandidates) continue;
      judge_->new_game(0);
      const int nodes =
          is_in_python(rules_) ? kPythonJudgeNodes : kJudgeNodes[rules_.stones_per_turn];
      const float imbalance =
          std::abs(judge_->decide(opening, {.nodes = nodes}, stop_).value.value_or(0));
      const std::tuple flaws{imbalance == 1, repeat, imbalance};
      if (imbalance < 1) ++judged;
      if (flaws < best_flaws) std::tie(best_flaws, best) = std::tie(flaws, opening);
      if (stop_.stop_requested()) break;
    }
    seen_.insert(symmetric_hash(best));
    return best.move_list();
  }

  Rules rules_;
  Random random_;
  std::stop_token stop_;
  std::unique_ptr<Player> judge_;
  OpeningKeys seen_;
  std::vector<MoveList> made_;
  std::mutex lock_;
};

}  // namespace

OpeningSource random_openings(const Rules& rules, std::uint64_t seed, const std::stop_token& stop) {
  return {rules, [sequence = std::make_shared<RandomSequence>(rules, seed, stop)](
                     int number, const OpeningKeys&) { return sequence->at(number); }};
}

}  // namespace tengen
