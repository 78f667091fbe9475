// Judges how balanced an opening is, by ever deeper searches. Most fail an early, cheap one.
#pragma once

#include "arena/players/roster.h"
#include "support/random.h"

namespace tengen {

// The deepest search that balances a book, in a net's simulations.
inline constexpr int kBookSimulations = 16'000;

// About how many of this kind of player's nodes take as long as one simulation of a shipped net.
double nodes_per_simulation(PlayerSpec::Kind kind);

// The best player that Tengen has for this game: the shipped net, or else alpha-beta, or else UCT.
PlayerSpec best_judge(const Rules& rules);

// A random cluster of stones, for a judge to look at.
Position candidate_opening(const Rules& rules, Random& random);

class OpeningJudge {
 public:
  // Of two verdicts, the lesser is the more balanced.
  struct Verdict {
    // Counts the search that found the opening unbalanced, and those after it.
    int searches_not_passed = 0;
    // The absolute value, from 0 to 1, that the last search gave the opening.
    float imbalance = 0;

    bool is_even() const { return searches_not_passed == 0; }
    auto operator<=>(const Verdict&) const = default;
  };

  // The player's own limits are those of the deepest search. Without any, that search takes about
  // as long as `simulations` of a net.
  OpeningJudge(const PlayerSpec& player, const Rules& rules, const PlayerContext& context,
               int simulations);

  // Each thread needs its own player.
  std::unique_ptr<Player> make_player() const { return entrant_.make(); }
  // A player that gives positions no value is an InputError.
  Verdict evaluate(const Position& opening, Player& player, const std::stop_token& stop) const;
  // The cost of the searches behind a verdict, where the deepest search costs 1.
  double cost_of(const Verdict& verdict) const;

 private:
  struct Stage {
    double share;
    float max_imbalance;
    Limits limits{};
  };

  Entrant entrant_;
  std::vector<Stage> stages_;
};

}  // namespace tengen
