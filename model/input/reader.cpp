#include "model/input/reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>
#include <stdexcept>

namespace tengen {
namespace {

// A pair is the AND of two words, one for the other site and one for the class. The lower half is
// the SitePair. The upper half is 1 if there is a pair, and otherwise 0.
constexpr std::uint64_t kSiteWord = 0x1'FFFF'0000;
constexpr std::uint64_t kClassWord = 0x1'0000'FFFF;
// By distance and WindowSummary's grades, the word for the class.
constexpr auto kClassWords = [] {
  constexpr int kGradePairs = kPairGrades * kPairGrades;
  std::array<std::array<std::uint64_t, kGradePairs + 1>, kPairReach> words{};
  for (int at = 0; at < kPairReach; ++at) {
    for (int grades = 1; grades <= kGradePairs; ++grades)
      words[at][grades] = kClassWord | (at * kGradePairs + grades - 1) << 16;
  }
  return words;
}();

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

InputReader::InputReader(const Rules& rules, const NetShape& shape)
    : sites_(rules), shape_(shape), site_at_(Point::kSlots + 2 * kMargin) {
  if (shape.kind == NetKind::Pairs) summaries_ = window_summaries(rules);
  input_.set = Board(rules).empty_points();
  for (const Point point : input_.set) input_.points[input_.count++] = point;
}

NetInput& InputReader::read(const Observation& observation) {
  input_.observation = &observation;
  if (shape_.kind == NetKind::Resnet) return input_;
  sites_.read_arms(observation, input_);
  if (shape_.kind == NetKind::Pairs) {
    if (input_.count > shape_.sites) keep_best_sites();
    find_pairs([numbers = input_.arms.data(), summaries = summaries_.data()](std::size_t site,
                                                                             int direction) {
      return summaries[numbers[site][direction]].grades.data();
    });
  } else {
    static constexpr std::array<std::array<std::uint8_t, kPairReach>, 2> kNeighbours = {{{1}, {2}}};
    find_pairs(
        [](std::size_t /*site*/, int direction) { return kNeighbours[direction / 2].data(); });
  }
  sites_.join_arms(observation.phase, input_);
  return input_;
}

void InputReader::keep_best_sites() {
  Sites& sites = input_;
  // Whole blocks, so that the compiler counts them with vector code alone.
  constexpr int kBlock = 16;
  std::array<std::int16_t, kMaxPoints + kBlock> scores;
  const int count = sites.count;
  for (int site = 0; site < count; ++site) {
    int score = 0;
    for (const std::size_t number : sites.arms[site]) score += summaries_[number].score;
    scores[site] = static_cast<std::int16_t>(score);
  }
  std::fill_n(&scores[count], kBlock, 0);
  const int padded = (count + kBlock - 1) / kBlock * kBlock;
  // The highest score that enough sites reach, found bit by bit.
  int least = 0;
  for (int bit = 512; bit > 0; bit /= 2) {
    const auto tried = static_cast<std::int16_t>(least + bit);
    std::int16_t reaching = 0;
    for (int site = 0; site < padded; ++site)
      reaching = static_cast<std::int16_t>(reaching + (scores[site] >= tried ? 1 : 0));
    least += bit & -static_cast<int>(reaching >= shape_.sites);
  }
  std::size_t kept = 0;
  for (int site = 0; site < count; ++site) {
    sites.points[kept] = sites.points[site];
    sites.arms[kept] = sites.arms[site];
    kept += scores[site] >= least ? 1 : 0;
  }
  sites.count = static_cast<int>(kept);
}

template <class Grades>
void InputReader::find_pairs(Grades grades_of) {
  constexpr int kRow = Point::kRowSlots;
  constexpr std::array kSteps = {1, kRow, kRow + 1, 1 - kRow};
  const std::span<const Point> points = input_.sites();
  std::uint64_t* const site_at = &site_at_[kMargin];
  for (std::uint64_t site = kSiteWord; const Point point : points) site_at[point.slot()] = site++;
  std::size_t count = 0;
  input_.set = {};
  for (std::size_t site = 0; site < points.size(); ++site) {
    input_.set.insert(points[site]);
    const std::uint64_t* const here = site_at + points[site].slot();
    // All loads come first, since a load may wait for the address of each store before it.
    std::array<std::uint64_t, kMostPairsOfASite / 2> words;
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      const std::ptrdiff_t step = kSteps[direction];
      const std::uint8_t* const grades = grades_of(site, direction);
      for (int at = 0; at < kPairReach; ++at)
        words[direction * kPairReach + at] = here[(at + 1) * step] & kClassWords[at][grades[at]];
    }
#pragma GCC unroll 12
    for (const std::uint64_t word : words) {
      input_.pairs[count] = std::bit_cast<SitePair>(static_cast<std::uint32_t>(word));
      count += word >> 32;
    }
    input_.first_pairs[site + 1] = static_cast<std::uint16_t>(count);
  }
  for (const Point point : points) site_at[point.slot()] = 0;
}

void fill_evaluation(const Leaf& leaf, const PointSet& sites, const float* logits, float raw_value,
                     Evaluation& evaluation) {
  evaluation.value = std::tanh(raw_value);
  evaluation.rated = leaf.moves & sites;
  float* const first = evaluation.logits.data();
  float* next = first;
  if (evaluation.rated == sites) {
    next = std::copy_n(logits, sites.size(), first);
  } else {
    for (const Point site : sites) {
      *next = *logits++;
      next += leaf.moves.contains(site) ? 1 : 0;
    }
  }
  if (!std::isfinite(std::reduce(first, next, evaluation.value)))
    throw std::runtime_error("the net's output is not a finite number (NaN)");
}

}  // namespace tengen
