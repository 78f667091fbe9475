#include "arena/sprt.h"

#include <cmath>

#include "arena/rating.h"

namespace tengen {
namespace {

// An opening has this many distinct starts: both colours, under each of eight symmetries.
constexpr int kMaxGamesPerOpening = 16;

}  // namespace

double SprtSettings::lower_bound() const { return std::log(beta / (1 - alpha)); }
double SprtSettings::upper_bound() const { return std::log((1 - beta) / alpha); }

void Sprt::add(int number, const GameGroup& game) {
  waiting_[number] = game;
  while (!has_ended() && waiting_.contains(games()) && waiting_.contains(games() + 1)) {
    for (int colour = 0; colour < 2; ++colour) count(waiting_.extract(games()).mapped());
  }
}

void Sprt::count(const GameGroup& game) {
  GameGroup& cluster = clusters_[game.opening];
  const auto add_products = [&](double sign) {
    games_by_games_ += sign * cluster.games * cluster.games;
    games_by_points_ += sign * cluster.games * cluster.points;
    points_by_points_ += sign * cluster.points * cluster.points;
  };
  add_products(-1);
  for (GameGroup* const sum : {&cluster, &all_}) {
    sum->games += game.games;
    sum->points += game.points;
  }
  add_products(1);
}

double Sprt::log_likelihood_ratio() const {
  if (all_.games == 0) return 0;
  // This is the effective number of clusters, given their unequal sizes.
  const double clusters = std::pow(all_.games, 2) / games_by_games_;
  const double score = all_.points / all_.games;
  const double squared_errors =
      points_by_points_ - 2 * score * games_by_points_ + score * score * games_by_games_;
  // Two made-up clusters, one won and one lost, keep a run of equal results from looking certain.
  const auto spread_around = [&](double elo) {
    return 0.5 +
           clusters * (squared_errors / games_by_games_ + std::pow(score - expected_score(elo), 2));
  };
  return (clusters + 2) / 2 *
         std::log(spread_around(settings_.elo0) / spread_around(settings_.elo1));
}

Sprt::Verdict Sprt::verdict() const {
  const double llr = log_likelihood_ratio();
  if (llr >= settings_.upper_bound()) return Verdict::Better;
  return llr <= settings_.lower_bound() ? Verdict::NotBetter : Verdict::Undecided;
}

bool Sprt::has_exhausted_openings() const {
  return settings_.ends_with_the_openings && games() > 0 &&
         games() >= 2 * settings_.listed_openings &&
         games() >= kMaxGamesPerOpening * std::ssize(clusters_);
}

}  // namespace tengen
