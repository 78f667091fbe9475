#include "arena/players/budgeted_search.h"

#include <algorithm>
#include <cmath>

#include "game/notation.h"
#include "game/opening_rule.h"

namespace tengen {
namespace {

// The rest of the time is for overhead, such as starting so many searches.
constexpr double kSearchingShare = 0.85;
// One candidate in this many advances to the next round.
constexpr int kNarrowing = 3;
// This many extra moves of Black's are searched, since the likeliest need not be the best.
constexpr int kSpareMoves = 4;
// Each further offer may be one that only looks good, and White is sure to find it.
constexpr float kRiskOfEachOffer = 0.03F;
constexpr int kBalancingMoves = 48;

}  // namespace

Decision BudgetedSearch::ask(const Position& position, double share, const PointSet& excluded) {
  Limits part{.depth = limits_.depth, .focus = {excluded}};
  if (limits_.nodes) {
    part.nodes = std::max<std::int64_t>(
        std::llround(share * kNodeFactor * static_cast<double>(*limits_.nodes)), 1);
  }
  if (limits_.milliseconds) {
    part.milliseconds = std::clamp(*limits_.milliseconds - clock_.milliseconds(), 0.0,
                                   share * kSearchingShare * *limits_.milliseconds);
  }
  return decide_(position, part);
}

float BudgetedSearch::value(const Position& position, double share) {
  if (position.is_over()) return static_cast<float>(value_for(Color::Black, position.result()));
  const float movers = ask(position, share).value.value_or(0);
  return position.to_move() == Color::Black ? movers : -movers;
}

float BudgetedSearch::value_after(Position position, Point move, double share) {
  play_checked(position, move);
  return value(position, share);
}

std::vector<Point> BudgetedSearch::likely_moves(const Position& position, PointSet allowed,
                                                int count, double share) {
  std::vector<Point> moves;
  const auto consider = [&](Point move) {
    if (std::ssize(moves) == count || !allowed.contains(move)) return;
    moves.push_back(move);
    allowed = allowed - symmetric_points(position.board(), move);
  };
  Decision decision = ask(position, share);
  consider(decision.turn.front());
  std::ranges::stable_sort(decision.policy, std::greater(), &std::pair<Point, float>::second);
  for (const auto& entry : decision.policy) consider(entry.first);
  for (const Candidate& candidate : decision.candidates) consider(candidate.move);
  PointSet near = position.board().occupied();
  near.insert(decision.turn.front());
  while (std::ssize(moves) < count && !allowed.empty()) {
    near = near.grown(1);
    for (const Point move : near) consider(move);
  }
  return moves;
}

std::vector<ValuedMove> BudgetedSearch::best_for_black(const Position& position, int count,
                                                       double share) {
  const double each = share / (count + kSpareMoves + 1);
  std::vector<ValuedMove> moves;
  for (const Point move : likely_moves(position, position.legal_moves(), count + kSpareMoves, each))
    moves.push_back({move, value_after(position, move, each)});
  std::ranges::stable_sort(moves, std::greater(), &ValuedMove::value);
  moves.resize(std::min<std::size_t>(moves.size(), count));
  for (std::size_t rank = 0; rank < moves.size(); ++rank)
    moves[rank].value -= kRiskOfEachOffer * static_cast<float>(rank);
  return moves;
}

float BudgetedSearch::second_best(const Position& position, double share) {
  const Point best = ask(position, share / 4).turn.front();
  return ask(position, share * 3 / 4, symmetric_points(position.board(), best)).value.value_or(0);
}

int BudgetedSearch::least_cost_index(int count, double share, float noise,
                                     const std::function<float(int, double)>& cost) {
  struct Entry {
    int index;
    double offset;
    double total = 0;
  };
  std::vector<Entry> candidates;
  candidates.reserve(count);
  for (int index = 0; index < count; ++index)
    candidates.push_back({index, noise * random_.uniform()});
  int rounds = 1;
  for (int left = count; left > kNarrowing; left = (left + kNarrowing - 1) / kNarrowing) ++rounds;
  for (int round = 0; round < rounds && count > 1; ++round) {
    if (round > 0) candidates.resize((candidates.size() + kNarrowing - 1) / kNarrowing);
    for (Entry& entry : candidates)
      entry.total =
          entry.offset + cost(entry.index, share / rounds / static_cast<double>(candidates.size()));
    std::ranges::sort(candidates, {}, &Entry::total);
  }
  return candidates.front().index;
}

Point BudgetedSearch::least_cost_move(std::span<const Point> moves, double share, float noise,
                                      const std::function<float(Point, double)>& cost) {
  return moves[least_cost_index(static_cast<int>(moves.size()), share, noise,
                                [&](int index, double part) { return cost(moves[index], part); })];
}

Point BudgetedSearch::best_of(const Position& position, std::span<const Point> moves, Color chooser,
                              double share, float noise) {
  return least_cost_move(moves, share, noise, [&](Point move, double part) {
    return value_after(position, move, part) * (chooser == Color::Black ? -1.0F : 1.0F);
  });
}

Point BudgetedSearch::most_even(const Position& position, const PointSet& allowed, float wanted,
                                double share) {
  const double policy_share = share / kBalancingMoves;
  return least_cost_move(likely_moves(position, allowed, kBalancingMoves, policy_share),
                         share - policy_share, kValueNoise, [&](Point move, double part) {
                           return std::abs(value_after(position, move, part) - wanted);
                         });
}

}  // namespace tengen
