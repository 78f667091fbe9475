// The sequential probability ratio test (SPRT), which ends a match once its result is clear.
#pragma once

#include <map>
#include <unordered_map>

#include "arena/pairing.h"

namespace tengen {

// The hypotheses are H1, that `a` leads by elo1, and H0, that it leads by elo0.
struct SprtSettings {
  double elo0 = 0;
  double elo1 = 20;
  // The error rates: of accepting H1 when H0 holds, and of accepting H0 when H1 holds.
  double alpha = 0.05;
  double beta = 0.05;
  // Whether the test ends without a verdict once every opening has been played so often that
  // further games would add little.
  bool ends_with_the_openings = false;
  // It does not end that way before this many openings have been played, even if they repeat.
  int listed_openings = 0;

  // Wald's bounds on the log-likelihood ratio (LLR).
  double lower_bound() const;
  double upper_bound() const;
};

// A generalized SPRT whose observations are openings, which is the pentanomial model while each is
// played as one pair. Their scores are taken to be normal, with a variance fitted for each
// hypothesis: a shared one would err up to 8% of the time with few openings. Pairs count in the
// order of their numbers, so the verdict depends on neither threads nor interruptions, and short
// games do not count sooner.
class Sprt {
 public:
  enum class Verdict : std::uint8_t { Undecided, Better, NotBetter };

  explicit Sprt(const SprtSettings& settings) : settings_(settings) {}

  // Games 2n and 2n + 1 are a pair. Once the test has ended, further games are ignored.
  void add(int number, const GameGroup& game);

  const SprtSettings& settings() const { return settings_; }
  // The test has counted the games whose numbers are below this.
  int games() const { return all_.games; }
  double log_likelihood_ratio() const;
  Verdict verdict() const;
  bool has_exhausted_openings() const;
  bool has_ended() const { return verdict() != Verdict::Undecided || has_exhausted_openings(); }

 private:
  void count(const GameGroup& game);

  SprtSettings settings_;
  // The games that wait for earlier ones, by number.
  std::map<int, GameGroup> waiting_;
  // The counted games, with one pentanomial observation for each opening.
  std::unordered_map<std::uint64_t, GameGroup> clusters_;
  GameGroup all_;
  // Sums of products over the clusters.
  double games_by_games_ = 0;
  double games_by_points_ = 0;
  double points_by_points_ = 0;
};

}  // namespace tengen
