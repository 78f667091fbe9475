// What a `pairs` net reads of a position: its liveliest sites, and the pairs among them that could
// be in one row. A window is as many points of a line as make a row, or six if that is more; it is
// live unless it holds both colours, or the rules let stones at its ends spoil it. Where stones
// fall, sites above each other are always a pair.
#pragma once

#include "model/sites/patterns.h"

namespace tengen::pairs {

// The two sites of a pair are at most this far apart.
inline constexpr int kReach = 3;
// For each colour, the live windows over both sites give a grade: 0 if none has its stones, and
// otherwise the most stones in one, up to three, and whether several have that many.
inline constexpr int kGrades = 7;
// By distance, the side to move's grade and the opponent's.
inline constexpr int kPairClasses = kReach * kGrades * kGrades;
inline constexpr int kMostPairsOfASite = 2 * kDirections * kReach;

struct alignas(8) Pair {
  std::uint16_t one;
  std::uint16_t other;
  std::uint16_t type;
};

struct Reading : Sites {
  // The pairs are in the order of their `one`, and this is where each site's end.
  std::array<std::uint16_t, kMaxPoints> pairs_end;
  std::array<Pair, kMaxPoints * kMostPairsOfASite / 2> all_pairs;

  std::span<const Pair> pairs() const {
    return std::span(all_pairs).first(count == 0 ? 0 : pairs_end[count - 1]);
  }
};

// Serves one thread.
class Reader {
 public:
  // It keeps so many sites, and any that tie with the last of those, so that no symmetry is broken.
  Reader(const Rules& rules, int sites);

  void read(const Observation& observation, Reading& reading);

  // What a site's two arms say.
  struct Outlook {
    // By distance along the arm after it: 1 more than the two grades' number, or 0 for no pair.
    std::array<std::uint8_t, kReach> grades;
    // A weighted count of the live windows over the site.
    std::uint8_t heat;
  };

 private:
  static constexpr std::uint16_t kNoSite = 0xFFFF;
  // In slots, how far a step of kReach can lead off the board.
  static constexpr int kMargin = (kReach + 1) * Point::kRowSlots;

  const Outlook& outlook(const Sites& sites, int site, int direction) const {
    return outlooks_[sites.arms_before[site][direction] * arms_ +
                     sites.arms_after[site][direction]];
  }
  void keep_hottest(Sites& sites) const;
  void find_pairs(Reading& reading);

  SiteReader sites_;
  int wanted_;
  std::size_t arms_;
  std::span<const Outlook> outlooks_;
  // By slot, after the margin. It is all kNoSite between calls.
  std::vector<std::uint16_t> site_at_;
};

// [arm before][arm after]
std::span<const Reader::Outlook> outlooks_for(const Rules& rules);

}  // namespace tengen::pairs
