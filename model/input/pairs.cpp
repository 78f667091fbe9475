#include "model/input/pairs.h"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/input/pairs.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void keep_best(const WindowSummary* summaries, int wanted, Sites& sites) {
  constexpr int kBlock = 32;
  const hn::CappedTag<std::int16_t, kBlock> tag;
  HWY_ALIGN std::array<std::int16_t, kMaxPoints + kBlock> scores;
  const std::size_t count = sites.count;
  for (std::size_t site = 0; site < count; ++site) {
    int score = 0;
    for (const std::size_t number : sites.arms[site]) score += summaries[number].score;
    scores[site] = static_cast<std::int16_t>(score);
  }
  std::fill_n(&scores[count], kBlock, 0);
  // The highest score that enough sites reach, found bit by bit.
  int least = 0;
  for (int bit = 512; bit > 0; bit /= 2) {
    const auto too_low = hn::Set(tag, static_cast<std::int16_t>(least + bit - 1));
    std::size_t reaching = 0;
    for (std::size_t site = 0; site < count; site += hn::Lanes(tag))
      reaching += hn::CountTrue(tag, hn::Gt(hn::Load(tag, &scores[site]), too_low));
    least += bit & -static_cast<int>(static_cast<int>(reaching) >= wanted);
  }
  std::size_t kept = 0;
  InlineVector<Point, kMaxPoints> dropped;
  for (std::size_t site = 0; site < count; ++site) {
    const bool is_kept = scores[site] >= least;
    dropped.push_back_if(!is_kept, sites.points[site]);
    sites.points[kept] = sites.points[site];
    sites.arms[kept] = sites.arms[site];
    kept += is_kept ? 1 : 0;
  }
  sites.count = static_cast<int>(kept);
  for (const Point point : dropped) sites.set.erase(point);
}

// A vector holds four SitePairs, or the WindowSummaries of a site's four directions.
using PairTag = hn::Full128<std::int32_t>;
using Pairs = hn::Vec<PairTag>;
constexpr int kCandidates = kMostPairsOfASite / 2;
constexpr int kTypeUnit = 1 << 16;

// The pairs that a site may begin, by direction and then by distance.
struct Candidates {
  // A shuffle that moves the grades from the summaries to a pair's type, and clears the rest.
  alignas(16) std::array<std::uint32_t, kCandidates> shuffles{};
  // What the distance adds to the type.
  std::array<std::int32_t, kCandidates> types{};
  // How many slots on the other site is.
  std::array<int, kCandidates> offsets{};
};

constexpr Candidates kPairCandidates = [] {
  constexpr int kRow = Point::kRowSlots;
  constexpr std::array kSteps = {1, kRow, kRow + 1, 1 - kRow};
  Candidates all;
  for (int index = 0; index < kCandidates; ++index) {
    const int direction = index / kPairReach;
    const int at = index % kPairReach;
    all.shuffles[index] = 0x8000'8080 + (direction * sizeof(WindowSummary) + at) * kTypeUnit;
    all.types[index] = at * kPairGrades * kPairGrades * kTypeUnit;
    all.offsets[index] = (at + 1) * kSteps[direction];
  }
  return all;
}();

void list_pairs(const WindowSummary* summaries, NetInput& input) {
  const PairTag tag;
  // Each slot's site, or a negative number. A step of kPairReach can lead into the margin.
  constexpr int kMargin = (kPairReach + 1) * Point::kRowSlots;
  std::array<std::int32_t, Point::kSlots + 2 * kMargin> site_at;
  site_at.fill(hwy::LimitsMin<std::int32_t>());
  const std::span<const Point> points = input.sites();
  for (int site = 0; const Point point : points) site_at[kMargin + point.slot()] = site++;
  // The look-ups have their own loop, so that their cache misses overlap.
  alignas(16) std::array<std::int32_t, std::size_t{kMaxPoints} * kDirections> of_sites;
  for (std::size_t site = 0; site < points.size(); ++site) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const WindowSummary neighbour{{static_cast<std::uint8_t>(1 + direction / 2)}, 0};
      of_sites[site * kDirections + direction] = std::bit_cast<std::int32_t>(
          summaries != nullptr ? summaries[input.arms[site][direction]] : neighbour);
    }
  }
  std::size_t count = 0;
  for (std::size_t site = 0; site < points.size(); ++site) {
    const std::int32_t* const here = &site_at[kMargin + points[site].slot()];
    const Pairs grades = hn::Load(tag, &of_sites[site * kDirections]);
#pragma GCC unroll 3
    for (int first = 0; first < kCandidates; first += 4) {
      // Each load has one of the four other sites in its own lane.
      const auto row = [&](int lane) HWY_ATTR {
        return hn::LoadU(tag, here + kPairCandidates.offsets[first + lane] - lane);
      };
      const Pairs others =
          hn::ConcatUpperLower(tag, hn::OddEven(row(3), row(2)), hn::OddEven(row(1), row(0)));
      const auto shuffle = hn::Load(hn::Full128<std::uint32_t>(), &kPairCandidates.shuffles[first]);
      const Pairs types = hn::TableLookupBytesOr0(grades, hn::BitCast(tag, shuffle));
      // A lane is negative if it lacks either the grades or the other site.
      const Pairs pairs = hn::Or(hn::Sub(types, hn::Set(tag, kTypeUnit)), others);
      count += hn::CompressStore(hn::Add(pairs, hn::Load(tag, &kPairCandidates.types[first])),
                                 hn::Gt(pairs, hn::Set(tag, -1)), tag,
                                 reinterpret_cast<std::int32_t*>(&input.pairs[count]));
    }
    input.first_pairs[site + 1] = static_cast<std::uint16_t>(count);
  }
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(keep_best);
HWY_EXPORT(list_pairs);

void keep_best_sites(std::span<const WindowSummary> summaries, int wanted, Sites& sites) {
  HWY_DYNAMIC_DISPATCH(keep_best)(summaries.data(), wanted, sites);
}

void find_pairs(std::span<const WindowSummary> summaries, NetInput& input) {
  HWY_DYNAMIC_DISPATCH(list_pairs)(summaries.data(), input);
}

}  // namespace tengen
#endif
