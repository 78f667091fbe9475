// Tells how even an opening is, by ever deeper searches. Most openings fail an early, cheap one.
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
  // The lesser of two is the more even.
  struct Verdict {
    // The search that found the opening uneven, and those after it.
    int searches_not_passed = 0;
    // Of either side, from 0 to 1, by the last search that was made.
    float lead = 0;

    bool is_even() const { return searches_not_passed == 0; }
    auto operator<=>(const Verdict&) const = default;
  };

  // The player's own limits are those of the deepest search. Without any, that search takes about
  // as long as `simulations` of a net.
  OpeningJudge(const PlayerSpec& player, const Rules& rules, const PlayerContext& context,
               int simulations);

  // Each thread needs its own.
  std::unique_ptr<Player> make_player() const { return entrant_.make(); }
  // A player that gives positions no value is an InputError.
  Verdict weigh(const Position& opening, Player& player, const std::stop_token& stop) const;
  // Of the searches behind a verdict, where the deepest search costs 1.
  double cost_of(const Verdict& verdict) const;

 private:
  struct Stage {
    double share;
    float most_lead;
    Limits limits{};
  };

  Entrant entrant_;
  std::vector<Stage> stages_;
};

}  // namespace tengen
