// What the pattern nets' heads share, in fixed point: pooling, the value, and the sites that get a
// logit. Highway includes this once for each instruction set, after highway.h.
#if defined(TENGEN_MODEL_SITES_FIXED_HEADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_SITES_FIXED_HEADS_INL_H
#undef TENGEN_MODEL_SITES_FIXED_HEADS_INL_H
#else
#define TENGEN_MODEL_SITES_FIXED_HEADS_INL_H
#endif

#include <cmath>

#include "model/sites/fixed_layers-inl.h"
#include "model/sites/patterns.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// FixedChannels is the net's number of them, or 0 for any.
template <Index FixedChannels, std::size_t MostLanes>
class FixedHeads {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Linear = FixedLinear<MostLanes>;
  static constexpr typename Fixed::ShortTag kShorts{};
  static constexpr typename Fixed::IntTag kInts{};
  static constexpr Index kLanes = Fixed::kLanes;
  static constexpr Index kGroup = Fixed::kGroup;

 public:
  // The net must outlive it.
  explicit FixedHeads(const BakedSites& net)
      : net_(net),
        value_first_(net.value_first),
        value_second_(net.value_second),
        pooled_(2 * net.channels),
        units_(net.value_first.outputs) {}

  // `row_at(site)` points to that site's features.
  template <class RowAt>
  HWY_NOINLINE void pool(RowAt row_at, Index count) {
    for (Index at = 0; at < channel_count(); at += kLanes) {
      Vector most = hn::Zero(kShorts);
      auto even = hn::Set(kInts, 1 << (sites::kPoolShift - 1));
      auto odd = even;
      // Seven features still add up in 16 bits.
      for (Index site = 0; site < count;) {
        Vector sum = hn::Zero(kShorts);
        for (const Index end = std::min(site + 7, count); site < end; ++site) {
          const Vector features = Fixed::load(row_at(site) + at);
          most = hn::Max(most, features);
          sum = hn::Add(sum, features);
        }
        even = hn::Add(even, hn::And(hn::BitCast(kInts, sum), hn::Set(kInts, 0xFFFF)));
        odd = hn::Add(odd, hn::ShiftRight<16>(hn::BitCast(kInts, sum)));
      }
      Fixed::store(hn::OddEven(hn::BitCast(kShorts, hn::ShiftLeft<16 - sites::kPoolShift>(odd)),
                               hn::BitCast(kShorts, hn::ShiftRight<sites::kPoolShift>(even))),
                   pooled_.data() + at);
      Fixed::store(most, pooled_.data() + channel_count() + at);
    }
  }

  // The scaled sums of the features, then their maxima.
  const std::int16_t* pooled() const { return pooled_.data(); }

  // From what was pooled last.
  HWY_NOINLINE float value() {
    for (Index at = 0; at < net_.value_first.outputs; at += kLanes)
      Fixed::store(Fixed::clipped(value_first_.units(pooled(), at)), units_.data() + at);
    const BakedOutput& output = net_.value_output;
    auto products = hn::Zero(kInts);
    for (Index at = 0; at < net_.value_second.outputs; at += kLanes) {
      products = Fixed::add_products(Fixed::clipped(value_second_.units(units(), at)),
                                     Fixed::load(output.weights.data() + at), products);
    }
    const auto sum = static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, products)));
    return std::tanh(sum * output.unit() + output.bias);
  }
  // The first units of the last value.
  const std::int16_t* units() const { return units_.data(); }

  // Lists the features of the sites that are `rated`, and returns their number. The list is filled
  // up to a whole group.
  template <class RowAt>
  Index pick(const Sites& sites, RowAt row_at, const PointSet& rated) {
    Index count = 0;
    if (rated == sites.set) {
      for (const Index all = sites.count; count < all; ++count) picked_[count] = row_at(count);
    } else {
      for (Index site = 0; site < sites.count; ++site) {
        picked_[count] = row_at(site);
        count += rated.contains(sites.points[site]) ? 1 : 0;
      }
    }
    std::fill_n(&picked_[count], kGroup, picked_[0]);
    return count;
  }
  const std::int16_t* const* picked() const { return picked_.data(); }

 private:
  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : net_.channels; }

  const BakedSites& net_;
  Linear value_first_;
  Linear value_second_;
  Shorts pooled_;
  Shorts units_;
  std::array<const std::int16_t*, kMaxPoints + kGroup> picked_{};
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
