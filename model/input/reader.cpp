#include "model/input/reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "model/input/pairs.h"

namespace tengen {
namespace {

constexpr int kLongestWindow = kArmLength + 1;
// What a live window adds to a site's score, by its stones: the side to move's, and the opponent's.
constexpr std::array<std::array<int, kLongestWindow>, 2> kWindowScores = {
    {{1, 6, 18, 54, 255, 255}, {1, 4, 12, 36, 255, 255}}};

// The fullest windows of one colour.
class Grader {
 public:
  void add(int stones) {
    if (stones > most_) windows_ = 0;
    most_ = std::max(most_, stones);
    windows_ += stones == most_ ? 1 : 0;
  }
  int grade() const { return most_ == 0 ? 0 : 2 * std::min(most_, 3) - (windows_ > 1 ? 0 : 1); }

 private:
  int most_ = 0;
  int windows_ = 0;
};

// Whether a window of `held` stones that reaches so far along `arm` has the other colour next.
bool ends_at_wall(int arm, int reach, int held) {
  if (reach < kArmLength && place_in_arm(arm, reach + 1) != kOutOfReach)
    return (place_in_arm(arm, reach + 1) | held) == kOutOfReach;
  return arm >= kArms;
}

WindowSummary summary_of(int before, int after, const Rules& rules) {
  const int length = std::min(rules.row_length, kLongestWindow);
  std::array<Place, 2 * kArmLength + 1> line{};
  for (int distance = 1; distance <= kArmLength; ++distance) {
    line[kArmLength - distance] = place_in_arm(before, distance);
    line[kArmLength + distance] = place_in_arm(after, distance);
  }
  std::array<std::array<Grader, 2>, kPairReach> graders{};
  int score = 0;
  int live_reach = 0;
  // Each window ends so far after the site.
  for (int reach = 0; reach < length; ++reach) {
    int held = kEmpty;
    int stones = 0;
    for (const Place place : std::span(line).subspan(kArmLength + reach + 1 - length, length)) {
      held |= place;
      stones += place == kEmpty ? 0 : 1;
    }
    if (held == kOutOfReach || (rules.ends_block && ends_at_wall(after, reach, held) &&
                                ends_at_wall(before, length - 1 - reach, held))) {
      continue;
    }
    const int side = held == kOpponent ? 1 : 0;
    score += kWindowScores[side][stones];
    live_reach = std::min(reach, kPairReach);
    for (int at = 0; at < live_reach; ++at) graders[at][side].add(stones);
  }
  WindowSummary summary{{}, static_cast<std::uint8_t>(std::min(score, 255))};
  for (int at = 0; at < live_reach; ++at) {
    summary.grades[at] = static_cast<std::uint8_t>(1 + graders[at][0].grade() * kPairGrades +
                                                   graders[at][1].grade());
  }
  // Two sites leave no room for the highest grades in a short row, so that class is free for these.
  if (rules.stones_fall && before >= kArms && after < kArms)
    summary.grades.fill(kPairGrades * kPairGrades);
  return summary;
}

void finish_evaluation(float raw_value, float* logits_end, Evaluation& evaluation) {
  evaluation.value = std::tanh(raw_value);
  if (!std::isfinite(std::reduce(evaluation.logits.data(), logits_end, evaluation.value)))
    throw std::runtime_error("the net's output is not a finite number (NaN)");
}

}  // namespace

std::span<const WindowSummary> window_summaries(const Rules& rules) {
  static std::map<std::tuple<int, bool, bool>, std::vector<WindowSummary>> tables;
  static std::mutex lock;
  const std::scoped_lock held(lock);
  std::vector<WindowSummary>& table =
      tables[{rules.row_length, rules.ends_block, rules.stones_fall}];
  const int count = arm_count(rules);
  for (auto arms = static_cast<int>(table.size()); arms < count * kArmSlots; ++arms) {
    table.push_back(arms % kArmSlots < count ? summary_of(arms / kArmSlots, arms % kArmSlots, rules)
                                             : WindowSummary());
  }
  return table;
}

InputReader::InputReader(const Rules& rules, const NetShape& shape) : sites_(rules), shape_(shape) {
  if (shape.kind == NetKind::Pairs) summaries_ = window_summaries(rules);
  if (shape.kind == NetKind::Cells) cells_.emplace(rules);
  input_.set = Board(rules).empty_points();
  for (const Point point : input_.set) input_.points[input_.count++] = point;
}

NetInput& InputReader::read(const Observation& observation) {
  input_.observation = &observation;
  if (cells_) input_.cells = cells_->read(observation);
  if ((kinds(shape_.kind) & kPatternKinds) == 0) return input_;
  sites_.read_arms(observation, input_);
  if (shape_.kind == NetKind::Pairs && input_.count > shape_.sites)
    keep_best_sites(summaries_, shape_.sites, input_);
  find_pairs(summaries_, input_);
  sites_.join_arms(observation.phase, input_);
  return input_;
}

void fill_evaluation(const Leaf& leaf, const PointSet& sites, const float* logits, float raw_value,
                     Evaluation& evaluation) {
  evaluation.rated = leaf.moves & sites;
  float* next = evaluation.logits.data();
  if (evaluation.rated == sites) {
    next = std::copy_n(logits, sites.size(), next);
  } else {
    for (const Point site : sites) {
      *next = *logits++;
      next += leaf.moves.contains(site) ? 1 : 0;
    }
  }
  finish_evaluation(raw_value, next, evaluation);
}

void fill_evaluation(const Rules& rules, const Leaf& leaf, const PointSet& sites,
                     const float* logits, float raw_value, Evaluation& evaluation) {
  if (!rules.has_mechanics()) return fill_evaluation(leaf, sites, logits, raw_value, evaluation);
  evaluation.rated = leaf.moves;
  float* next = evaluation.logits.data();
  for (const Point move : leaf.moves)
    *next++ = move == kPassMove ? 0 : logits[policy_index(move, rules)];
  finish_evaluation(raw_value, next, evaluation);
}

}  // namespace tengen
