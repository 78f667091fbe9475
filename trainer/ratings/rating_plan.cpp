#include "trainer/ratings/rating_plan.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "arena/players/ladder.h"
#include "arena/rating.h"

namespace tengen {
namespace {

using Scale = RatingField::Scale;

// One pair of games against the first net and one against the ladder place a net on both scales.
constexpr int kFewestRatingGames = 4;
// Each opponent has at most this share of the generations of the one after it.
constexpr double kOpponentSpacing = 0.8;
// Games among older nets strengthen weak links of the fit. They come on top of the newest net's
// games, up to this share of them.
constexpr double kOlderNetsShare = 0.5;
// The newest net plays this share of its games against the first net, while it leads that by less
// than kNearElo. After `--init`, that lead is the whole question.
constexpr double kFirstNetShare = 0.25;
constexpr double kNearElo = 300;
// The games against the ladder may cost this share of those among nets.
constexpr double kLadderShare = 0.25;
// This many alpha-beta nodes take as long as one simulation of a small net.
constexpr double kAlphaBetaNodesPerSimulation = 10;

}  // namespace

std::vector<int> rating_opponents(int newest, std::span<const int> available,
                                  std::span<const Pairing> results) {
  const RatingField rated(Scale::FirstNet, results);
  std::vector<int> opponents;
  for (int later = newest; const int generation : available | std::views::reverse) {
    const bool is_due = rated.has(generation)
                            ? opponents.size() < 2 || generation <= kOpponentSpacing * later
                            : 2 * generation <= later;
    if (is_due) opponents.push_back(later = generation);
  }
  return opponents;
}

RatingPlan::RatingPlan(const Config& config, int newest, std::vector<int> opponents,
                       std::vector<Pairing> earlier)
    : games_(std::max(config.rating.games, kFewestRatingGames)),
      simulations_(config.rating.simulations),
      newest_(newest),
      nets_(std::move(opponents)),
      all_results_(std::move(earlier)) {
  nets_.insert(nets_.begin(), newest);
  for (int level = 1; level <= std::min(config.rating.level, top_level(config.game)); ++level) {
    if (level <= 3 || 2 * cost_against(-level) <= kLadderShare * games_ * cost_against(0))
      levels_.push_back(-level);
  }
}

std::vector<int> RatingPlan::players() const {
  std::vector<int> players = nets_;
  players.insert(players.end(), levels_.begin(), levels_.end());
  return players;
}

void RatingPlan::record(std::span<const Pairing> results) {
  merge_results(results_, results);
  merge_results(all_results_, results);
}

std::vector<Opponents> RatingPlan::next_round() const {
  int left = games_ - games_where([&](const Pairing& pairing) { return pairing.a == newest_; });
  if (left <= 0) return {};
  const int size = round_size(games_in(results_), games_in(results_) + left);
  std::vector<Opponents> round;
  for (const auto& part : {against_first_net(size), against_ladder(size), among_nets(size)}) {
    for (const Opponents& opponents : part) {
      if (opponents.first != newest_ || left > 0) round.push_back(opponents);
      if (opponents.first == newest_) left -= 2;
    }
  }
  return round;
}

std::vector<Opponents> RatingPlan::among_nets(int count) const {
  const int among_older = games_where(
      [&](const Pairing& pairing) { return pairing.a != newest_ && !is_level(pairing.b); });
  PoolDesign design{.fixed = {}, .targets = nets_, .is_relative = true};
  for (const int a : nets_) {
    for (const int b : nets_) {
      if (a > b && (a == newest_ || among_older < kOlderNetsShare * games_))
        design.choices.push_back({a, b});
    }
  }
  return choose(Scale::FirstNet, design, count);
}

std::vector<Opponents> RatingPlan::against_first_net(int coming_pairs) const {
  if (nets_.back() != 0) return {};
  if (results_.empty()) return {{newest_, 0}};
  const RatingField field(Scale::FirstNet, all_results_, nets_);
  if (RatingFit(field.fixed(), field.results()).rating(field.index_of(newest_)).elo > kNearElo)
    return {};
  const int all = games_where([&](const Pairing& pairing) { return pairing.a == newest_; });
  const int had =
      games_where([&](const Pairing& pairing) { return pairing.a == newest_ && pairing.b == 0; });
  const double owed = kFirstNetShare * (all / 2.0 + coming_pairs) - had / 2.0;
  return {static_cast<std::size_t>(std::max(owed, 0.0)), Opponents(newest_, 0)};
}

std::vector<Opponents> RatingPlan::against_ladder(int coming_pairs) const {
  double allowance = kLadderShare * 2 * coming_pairs * cost_against(0);
  for (const Pairing& pairing : results_)
    allowance +=
        (is_level(pairing.b) ? -1 : kLadderShare) * pairing.games() * cost_against(pairing.b);
  // Without other nets, the ladder is all there is.
  if (nets_.size() == 1) allowance = std::numeric_limits<double>::infinity();
  if (allowance <= 0) return {};

  PoolDesign design{.fixed = {}, .targets = {newest_}};
  for (const int net : std::span(nets_).first(results_.empty() ? 1 : nets_.size())) {
    for (const int level : levels_) design.choices.push_back({net, level, cost_against(level)});
  }
  std::vector<Opponents> chosen;
  for (const Opponents& opponents : choose(Scale::Ladder, design, coming_pairs)) {
    if (allowance > 0) chosen.push_back(opponents);
    allowance -= 2 * cost_against(opponents.second);
  }
  return chosen;
}

// `design` has only its choices and targets. It and the result name players as RatingGames does.
std::vector<Opponents> RatingPlan::choose(Scale scale, PoolDesign design, int count) const {
  if (design.choices.empty()) return {};
  const RatingField field(scale, all_results_, nets_);
  design.fixed = field.fixed();
  for (int& target : design.targets) target = field.index_of(target);
  for (auto& [a, b, cost] : design.choices)
    std::tie(a, b) = std::pair(field.index_of(a), field.index_of(b));
  const int first = field.index_of(0);
  if (scale == Scale::Ladder) design.alike.emplace_back(first, field.index_of(-2));
  for (int net = first + 1; net < std::ssize(field.players()); ++net)
    design.alike.emplace_back(net, net - 1);
  std::vector<Opponents> chosen = choose_opponents(design, field.results(), count);
  for (auto& [a, b] : chosen) std::tie(a, b) = std::pair(field.players()[a], field.players()[b]);
  return chosen;
}

int RatingPlan::games_where(const std::function<bool(const Pairing&)>& counts) const {
  int games = 0;
  for (const Pairing& pairing : results_) games += counts(pairing) ? pairing.games() : 0;
  return games;
}

// The cost of a net's game against that opponent, in simulations for each two turns.
double RatingPlan::cost_against(int opponent) const {
  if (!is_level(opponent)) return 2.0 * simulations_;
  const auto nodes = static_cast<double>(kLadder[-opponent - 1].nodes);
  return simulations_ +
         (-opponent > kAlphaBetaLevels ? nodes : nodes / kAlphaBetaNodesPerSimulation);
}

}  // namespace tengen
