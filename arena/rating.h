// Elo ratings from match results, and the sequential test that ends a match early.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace tengen {

// Games that stand or fall together, such as the two from one opening.
struct GameGroup {
  int games = 0;
  // For player `a`: 1 a win, 0.5 a draw.
  double points = 0;
};

// Counts are for `a`. Both are indices into the list of players.
struct Pairing {
  int a = 0;
  int b = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int distinct_games = 0;
  int forfeits = 0;
  std::vector<GameGroup> groups{};

  int games() const { return wins + draws + losses; }
  double points() const { return wins + 0.5 * draws; }
  double score() const { return games() > 0 ? points() / games() : 0.5; }
};

// With its 95% interval.
struct Rating {
  double elo = 0;
  double low = 0;
  double high = 0;
};

double expected_score(double elo_difference);

// The maximum-likelihood ratings. `fixed` has an entry for each player, and at least one holds a
// rating, which sets the scale. Where someone won everything, half a game is counted as lost, so
// that the result stays finite.
std::vector<Rating> fit_ratings(std::span<const std::optional<double>> fixed,
                                std::span<const Pairing> pairings);

// A sequential probability ratio test of "a is elo1 better" against "a is elo0 better", wrong one
// time in twenty either way. It uses the normal approximation over groups, as Fishtest does.
struct Sprt {
  // ln(0.95 / 0.05)
  static constexpr double kBound = 2.944;
  double elo0 = 0;
  double elo1 = 20;

  // At kBound or above elo1 is accepted, and at -kBound or below elo0.
  double log_likelihood_ratio(const Pairing& pairing) const;
};

}  // namespace tengen
