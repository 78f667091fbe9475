// The sequential test that ends a match early.
#pragma once

#include <map>
#include <unordered_map>

#include "arena/pairing.h"

namespace tengen {

// A sequential probability ratio test of "a is elo1 better" against "a is elo0 better".
struct SprtSettings {
  double elo0 = 0;
  double elo1 = 20;
  // The chances of "better" at a lead of elo0, and of "not better" at one of elo1.
  double alpha = 0.05;
  double beta = 0.05;
  // Whether it ends without a verdict once the openings have each been played so often that further
  // games would add little.
  bool ends_with_the_openings = false;
  // It does not end so before it has been through this many, however they repeat each other.
  int listed_openings = 0;

  // Of the log-likelihood ratio.
  double lower_bound() const;
  double upper_bound() const;
};

// The clusters' scores are taken to be normal, each hypothesis with its own likeliest variance. One
// variance for both would be wrong up to 8% of the time with few clusters. It takes pairs of games
// in the order of their numbers and not as they end, so its verdict depends on neither the threads
// nor any interruption, and short games do not count sooner than long ones.
class Sprt {
 public:
  enum class Verdict : std::uint8_t { Undecided, Better, NotBetter };

  explicit Sprt(const SprtSettings& settings) : settings_(settings) {}

  // Games 2n and 2n + 1 are a pair. After the end, it takes no more.
  void add(int number, const GameGroup& game);

  const SprtSettings& settings() const { return settings_; }
  // It has taken the games with numbers below this.
  int games() const { return all_.games; }
  double log_likelihood_ratio() const;
  Verdict verdict() const;
  bool has_used_up_the_openings() const;
  bool has_ended() const { return verdict() != Verdict::Undecided || has_used_up_the_openings(); }

 private:
  void count(const GameGroup& game);

  SprtSettings settings_;
  // By number.
  std::map<int, GameGroup> waiting_;
  // By opening.
  std::unordered_map<std::uint64_t, GameGroup> clusters_;
  GameGroup all_;
  // Sums of products over the clusters.
  double games_by_games_ = 0;
  double games_by_points_ = 0;
  double points_by_points_ = 0;
};

}  // namespace tengen
