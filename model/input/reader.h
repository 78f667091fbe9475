// What a net's steps know of a position: its sites, their patterns, and the pairs among them.
//
// A `pairs` net keeps the sites with the highest scores, and pairs those that could be in one row.
// A window is as many points of a line as make a row, or six if that is more. It is live unless it
// holds both colours, or the rules let stones at its ends spoil it. Where stones fall, sites above
// each other are always a pair. A `lines` net keeps all sites, and pairs neighbours. The sites of a
// resnet and of a `cells` net are all points of the board, and have neither patterns nor pairs.
#pragma once

#include "model/input/cells.h"
#include "model/input/patterns.h"

namespace tengen {

// The two sites of a pair are at most this far apart.
inline constexpr int kPairReach = 3;
// For each colour, the live windows over both sites give a grade: 0 if none has its stones, and
// otherwise the most stones in one, up to three, and whether several have that many.
inline constexpr int kPairGrades = 7;
// A pair's class is its distance, the side to move's grade and the opponent's. In a `lines` net it
// is 0 for straight neighbours and 1 for diagonal ones.
static_assert(kPairClasses == kPairReach * kPairGrades * kPairGrades);
inline constexpr int kMostPairsOfASite = 2 * kDirections * kPairReach;

// A pair is listed once, under the first of its sites along their line.
struct alignas(4) SitePair {
  std::uint16_t other;
  std::uint16_t type;
};

struct NetInput : Sites {
  const Observation* observation = nullptr;
  // Where each site's pairs begin, and then where the last site's end.
  std::array<std::uint16_t, kMaxPoints + 1> first_pairs;
  std::array<SitePair, kMaxPoints * kMostPairsOfASite / 2> pairs;
  // Only a `cells` net has these.
  std::span<const CellSite> cells;

  std::span<const Point> sites() const { return std::span(points).first(count); }
  std::span<const SitePair> pairs_of(std::ptrdiff_t site) const {
    return {pairs.data() + first_pairs[site], pairs.data() + first_pairs[site + 1]};
  }
};

// What the windows over a site say in one direction.
struct WindowSummary {
  // By distance along the arm after the site: 1 more than the number of the two grades, or 0 if
  // there is no pair.
  std::array<std::uint8_t, kPairReach> grades;
  // A weighted count of the live windows.
  std::uint8_t score;
};

// They are indexed as Sites::arms.
std::span<const WindowSummary> window_summaries(const Rules& rules);

// Writes what a resnet's input planes hold at a point, and returns the end.
template <class Number>
Number* write_input_planes(const Observation& seen, Point point, Number* next) {
  for (const bool is_set : {seen.own.contains(point), seen.opponent.contains(point),
                            seen.forbidden.contains(point), seen.phase == 1, true})
    *next++ = is_set ? 1 : 0;
  for (const PointSet& plane : seen.extra) *next++ = plane.contains(point) ? 1 : 0;
  return next;
}

// It serves one thread.
class InputReader {
 public:
  InputReader(const Rules& rules, const NetShape& shape);

  // The result lasts until the next call, and refers to the observation.
  NetInput& read(const Observation& observation);
  const NetInput& input() const { return input_; }
  const SiteReader& site_reader() const { return sites_; }

 private:
  SiteReader sites_;
  std::optional<CellReader> cells_;
  NetShape shape_;
  std::span<const WindowSummary> summaries_;
  NetInput input_{};
};

// Sets the value and the logits of the leaf's moves from the policy's and the value's outputs.
// Floats can overflow, and a search must never meet the result, so that throws.
void fill_evaluation(const Leaf& leaf, const PointSet& sites, const float* logits, float raw_value,
                     Evaluation& evaluation);
// The same for any game. In one with mechanics, all points must be sites.
void fill_evaluation(const Rules& rules, const Leaf& leaf, const PointSet& sites,
                     const float* logits, float raw_value, Evaluation& evaluation);

}  // namespace tengen
