#include "arena/openings/balanced_openings.h"

#include <algorithm>
#include <climits>
#include <unordered_map>

#include "arena/openings/judge.h"
#include "embedded/books.h"
#include "game/notation.h"
#include "game/symmetry.h"
#include "support/text.h"

namespace tengen {
namespace {

// The judge's deepest search is one of a few, so that similar players get the same openings.
constexpr std::array kJudgeSimulations = {32, 250, 2000, kBookSimulations};
// The deepest search may take as long as this many turns. A full-sized game pair has about eighty.
constexpr double kTurnsPerJudgement = 6;
constexpr double kFullSizedArea = 150;
// After this many candidates, or this many deepest searches, the most balanced so far is taken.
constexpr int kMaxCandidates = 100;
constexpr double kMaxCost = 4;
// An opening with a greater imbalance tells less than a repeated one.
constexpr float kLopsidedImbalance = 0.5F;
// The cache is large enough for a board so small that the same candidates keep coming.
constexpr std::size_t kMaxKnownVerdicts = 50'000;
constexpr double kSimulationsPerMillisecond = 50;

double simulations_per_turn(const PlayerSpec& player, double default_milliseconds) {
  if (!player.searches()) return 0;
  const Limits& limits = player.limits;
  std::vector<double> bounds;
  // These are estimates, for a turn's share of a clock and for a search to a fixed depth.
  if (player.clock)
    bounds.push_back(kSimulationsPerMillisecond *
                     (player.clock->total / 30 + player.clock->increment));
  if (limits.depth) bounds.push_back(std::pow(3.0, *limits.depth));
  if (limits.nodes)
    bounds.push_back(static_cast<double>(*limits.nodes) / nodes_per_simulation(player.kind));
  if (limits.milliseconds || bounds.empty())
    bounds.push_back(kSimulationsPerMillisecond *
                     limits.milliseconds.value_or(default_milliseconds));
  return std::ranges::min(bounds);
}

int judge_simulations(const Rules& rules, double effort) {
  const double affordable =
      effort * kTurnsPerJudgement * std::min(rules.area() / kFullSizedArea, 1.0);
  int chosen = kJudgeSimulations.front();
  for (const int simulations : kJudgeSimulations) {
    if (simulations <= affordable) chosen = simulations;
  }
  return chosen;
}

class Balancer {
 public:
  Balancer(const Rules& rules, int simulations, std::stop_token stop)
      : rules_(rules), judge_(best_judge(rules), rules, {}, simulations), stop_(std::move(stop)) {}

  Position most_balanced(Random random, const OpeningKeys& used) {
    // Lower is better: a lopsided opening, a repeat, and then how uneven it is.
    std::tuple<bool, bool, OpeningJudge::Verdict> best_flaws{true, true, {INT_MAX}};
    const auto& [is_best_lopsided, is_best_repeat, best_verdict] = best_flaws;
    Position best(rules_);
    double cost = 0;
    for (int draw = 0; draw < kMaxCandidates && !stop_.stop_requested(); ++draw) {
      if (cost >= kMaxCost && !is_best_lopsided && !is_best_repeat) break;
      const Position opening = candidate_opening(rules_, random);
      const bool is_repeat = !used.empty() && used.contains(symmetric_hash(opening));
      if (is_repeat && !is_best_lopsided) continue;
      const OpeningJudge::Verdict verdict = evaluate(opening);
      if (verdict.is_even() && !is_repeat) return opening;
      cost += judge_.cost_of(verdict);
      const std::tuple flaws{verdict.imbalance > kLopsidedImbalance, is_repeat, verdict};
      if (flaws < best_flaws) std::tie(best_flaws, best) = std::tie(flaws, opening);
    }
    return best;
  }

 private:
  OpeningJudge::Verdict evaluate(const Position& opening) {
    std::unique_lock lock(lock_);
    if (const auto known = verdicts_.find(opening.hash()); known != verdicts_.end())
      return known->second;
    if (idle_.empty()) idle_.push_back(judge_.make_player());
    std::unique_ptr<Player> player = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    const OpeningJudge::Verdict verdict = judge_.evaluate(opening, *player, stop_);
    lock.lock();
    idle_.push_back(std::move(player));
    if (verdicts_.size() < kMaxKnownVerdicts) verdicts_.emplace(opening.hash(), verdict);
    return verdict;
  }

  Rules rules_;
  OpeningJudge judge_;
  std::stop_token stop_;
  std::mutex lock_;
  std::vector<std::unique_ptr<Player>> idle_;
  std::unordered_map<std::uint64_t, OpeningJudge::Verdict> verdicts_;
};

}  // namespace

std::vector<MoveList> shipped_book(const Rules& rules) {
  std::vector<MoveList> book;
  for (const EmbeddedFile& file : embedded::books()) {
    if (parse_rules(file.name) != rules) continue;
    for (const std::string_view line : split(file.bytes(), "\n"))
      book.push_back(parse_points(line, rules));
  }
  return book;
}

double effort_of(std::span<const PlayerSpec> players, double default_milliseconds) {
  std::vector<double> efforts;
  for (const PlayerSpec& player : players)
    efforts.push_back(simulations_per_turn(player, default_milliseconds));
  std::ranges::sort(efforts, std::greater());
  return efforts.at(efforts.size() > 1 ? 1 : 0);
}

OpeningSource balanced_openings(const Rules& rules, std::uint64_t seed, double effort,
                                const std::stop_token& stop) {
  std::vector<MoveList> book = shipped_book(rules);
  const auto listed = static_cast<int>(book.size());
  // std::shuffle differs between standard libraries.
  Random random(seed);
  for (int last = listed - 1; last > 0; --last) std::swap(book[last], book[random.below(last + 1)]);
  return {rules,
          [=, book = std::move(book),
           balancer = std::make_shared<Balancer>(rules, judge_simulations(rules, effort), stop)](
              int number, const OpeningKeys& used) {
            if (number < listed) return position_after(rules, book[number]);
            return balancer->most_balanced(Random(derive_seed(seed, number)), used);
          },
          listed};
}

}  // namespace tengen
