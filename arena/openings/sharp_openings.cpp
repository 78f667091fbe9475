#include "arena/openings/sharp_openings.h"

#include "arena/players/ladder.h"
#include "arena/players/roster.h"
#include "game/random_opening.h"

namespace tengen {
namespace {

constexpr int kMaxClusters = 5000;
constexpr int kFinalists = 4;
// The nodes of a short and a longer search, each with the absolute value that it must stay under.
constexpr std::array<std::pair<int, float>, 2> kLooks = {{{40, 0.4F}, {800, 0.25F}}};
// The search is deterministic, so the trial games differ by their node limits.
constexpr std::array kTrialNodes = {200, 280, 400, 560};
// A trial game that has not ended after this many more stones counts as a draw.
constexpr int kTrialStones = 36;

class Judge {
 public:
  Judge(std::unique_ptr<Player> player, int nodes_factor)
      : player_(std::move(player)), nodes_factor_(nodes_factor) {}

  bool finds_even(const Position& opening) {
    player_->new_game(0);
    return std::ranges::all_of(kLooks, [&](const auto& look) {
      return std::abs(decide(opening, look.first).value.value_or(0)) < look.second;
    });
  }

  // Each trial game that is won counts 1, and a win by each colour 1 more. It gives up, with less,
  // once it cannot pass `to_beat`.
  int sharpness(const Position& opening, int to_beat) {
    std::array<int, 2> wins{};
    for (int left = kTrialNodes.size(); const int nodes : kTrialNodes) {
      if (wins[0] + wins[1] + left-- < to_beat) break;
      player_->new_game(0);
      Position game = opening;
      while (!game.is_over() && game.move_count() < opening.move_count() + kTrialStones)
        play_turn(game, decide(game, nodes).turn);
      for (const Color color : kColors)
        wins[index_of(color)] += game.result() == win_for(color) ? 1 : 0;
    }
    return wins[0] + wins[1] + (wins[0] > 0 && wins[1] > 0 ? 1 : 0);
  }

 private:
  Decision decide(const Position& position, int nodes) {
    return player_->decide(position, {.nodes = nodes * nodes_factor_}, {});
  }

  std::unique_ptr<Player> player_;
  int nodes_factor_;
};

// Near an edge, most clusters are even only because neither side has room to attack.
bool is_central(const Position& opening) {
  const auto is_near_middle = [&](int (Point::*coordinate)() const, int size) {
    double offset = 0;
    for (const Point move : opening.moves()) offset += (move.*coordinate)() - (size - 1) / 2.0;
    return std::abs(offset) <= std::max(size / 7, 1) * opening.move_count();
  };
  return is_near_middle(&Point::x, opening.rules().width) &&
         is_near_middle(&Point::y, opening.rules().height);
}

Position sharpest(const Rules& rules, Judge judge, Random random, const std::stop_token& stop) {
  const int most_stones = opening_scale(rules) * std::clamp(rules.area() / 8, 2, 9);
  // This is the fallback for a game that has no balanced positions.
  Position best = random_opening(rules, 1, random);
  int best_sharpness = -1;
  for (int cluster = 0, finalists = 0; cluster < kMaxClusters && finalists < kFinalists;
       ++cluster) {
    if (stop.stop_requested()) break;
    const Position opening =
        random_opening(rules, random.between(std::max(most_stones - 5, 1), most_stones), random);
    if ((rules.is_free() && !is_central(opening)) || !judge.finds_even(opening)) continue;
    ++finalists;
    const int sharpness = judge.sharpness(opening, best_sharpness);
    if (sharpness > std::ssize(kTrialNodes)) return opening;
    if (sharpness > best_sharpness) std::tie(best, best_sharpness) = std::tie(opening, sharpness);
  }
  return best;
}

}  // namespace

OpeningSource sharp_openings(const Rules& rules, std::uint64_t seed, const std::stop_token& stop) {
  const bool has_net = top_level(rules) > kAlphaBetaLevels;
  // Only the size of its tables comes from the level.
  const Entrant judge = ladder_entrant(has_net ? kAlphaBetaLevels + 2 : 4, rules);
  // While one of its players lives, the net need not be prepared again.
  return {rules, [=, first = std::shared_ptr(judge.make())](int number, const OpeningKeys&) {
            return sharpest(rules, {judge.make(), has_net ? 1 : 5},
                            Random(derive_seed(seed, number)), stop);
          }};
}

}  // namespace tengen
