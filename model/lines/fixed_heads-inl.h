// The policy and the value, from the sites' last features, in fixed point. Highway includes this
// once for each instruction set, after highway.h.
#if defined(TENGEN_MODEL_LINES_FIXED_HEADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_LINES_FIXED_HEADS_INL_H
#undef TENGEN_MODEL_LINES_FIXED_HEADS_INL_H
#else
#define TENGEN_MODEL_LINES_FIXED_HEADS_INL_H
#endif

#include <cmath>

#include "model/lines/fixed_layers-inl.h"
#include "model/lines/patterns.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// FixedChannels is the net's number of them, or 0 for any.
template <Index FixedChannels, std::size_t MostLanes>
class FixedHeads {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Sums = Fixed::Sums;
  using Linear = FixedLinear<MostLanes>;
  static constexpr typename Fixed::ShortTag kShorts{};
  static constexpr typename Fixed::IntTag kInts{};
  static constexpr Index kLanes = Fixed::kLanes;
  static constexpr Index kGroup = Fixed::kGroup;

 public:
  // The net must outlive it.
  explicit FixedHeads(const BakedLines& net)
      : net_(net),
        policy_context_(net.policy_context),
        policy_hidden_(net.policy_hidden),
        value_first_(net.value_first),
        value_second_(net.value_second),
        pooled_(2 * net.channels) {}

  // `features` has each site's. The evaluation already says which are rated.
  void evaluate(const Sites& sites, const std::int16_t* const* features, Evaluation& evaluation) {
    pool(features, sites.count);
    evaluation.value = value();
    policy(pick_rated(sites, features, evaluation.rated), evaluation.logits.data());
  }

 private:
  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : net_.channels; }

  HWY_NOINLINE void pool(const std::int16_t* const* rows, Index count) {
    for (Index at = 0; at < channel_count(); at += kLanes) {
      Vector most = hn::Zero(kShorts);
      auto even = hn::Set(kInts, 1 << (lines::kPoolShift - 1));
      auto odd = even;
      // Seven features still add up in 16 bits.
      for (Index site = 0; site < count;) {
        Vector sum = hn::Zero(kShorts);
        for (const Index end = std::min(site + 7, count); site < end; ++site) {
          const Vector features = Fixed::load(rows[site] + at);
          most = hn::Max(most, features);
          sum = hn::Add(sum, features);
        }
        even = hn::Add(even, hn::And(hn::BitCast(kInts, sum), hn::Set(kInts, 0xFFFF)));
        odd = hn::Add(odd, hn::ShiftRight<16>(hn::BitCast(kInts, sum)));
      }
      Fixed::store(hn::OddEven(hn::BitCast(kShorts, hn::ShiftLeft<16 - lines::kPoolShift>(odd)),
                               hn::BitCast(kShorts, hn::ShiftRight<lines::kPoolShift>(even))),
                   pooled_.data() + at);
      Fixed::store(most, pooled_.data() + channel_count() + at);
    }
  }

  HWY_NOINLINE float value() const {
    HWY_ALIGN std::array<std::int16_t, kMaxUnits> first;
    for (Index at = 0; at < net_.value_first.outputs; at += kLanes)
      Fixed::store(Fixed::clipped(value_first_.units(pooled_.data(), at)), &first[at]);
    const BakedOutput& output = net_.value_output;
    auto products = hn::Zero(kInts);
    for (Index at = 0; at < net_.value_second.outputs; at += kLanes) {
      products = Fixed::add_products(Fixed::clipped(value_second_.units(first.data(), at)),
                                     Fixed::load(output.weights.data() + at), products);
    }
    const auto sum = static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, products)));
    return std::tanh(sum * output.unit() + output.bias);
  }

  // Fills `rated_`, and returns their number.
  Index pick_rated(const Sites& sites, const std::int16_t* const* features, const PointSet& rated) {
    Index count = 0;
    if (rated == sites.set) {
      count = sites.count;
      std::copy_n(features, count, rated_.data());
    } else {
      for (Index site = 0; site < sites.count; ++site) {
        rated_[count] = features[site];
        count += rated.contains(sites.points[site]) ? 1 : 0;
      }
    }
    // The last group is filled up with features that are not read back.
    std::fill_n(&rated_[count], kGroup, rated_[0]);
    return count;
  }

  HWY_NOINLINE void policy(Index count, float* logits) const {
    if (count == 0) return;
    const Index units = net_.policy_hidden.outputs;
    const int shift = policy_hidden_.shift();
    const std::int16_t* const weights = net_.policy_output.weights.data();
    const float unit = net_.policy_output.unit();
    std::array<Sums, kMaxUnits / kLanes> starts;
    for (Index at = 0; at < units; at += kLanes)
      starts[at / kLanes] =
          (policy_context_.sums(pooled_.data(), at) + policy_hidden_.bias(at)).rounding(shift);
    for (Index first = 0; first < count; first += kGroup) {
      std::array<typename Fixed::Ints, kGroup> products;
      products.fill(hn::Zero(kInts));
      for (Index at = 0; at < units; at += kLanes) {
        const Vector output = Fixed::load(weights + at);
        policy_hidden_.template apply<kGroup>(
            channel_count(), at, starts[at / kLanes],
            [&](Index row) { return rated_[first + row]; },
            [&](Index row, const Sums& sums) HWY_ATTR {
              products[row] =
                  Fixed::add_products(Fixed::clipped(sums.narrowed(shift)), output, products[row]);
            });
      }
      for (Index row = 0; row < kGroup && first + row < count; row += 4)
        Fixed::store_totals(&products[row], unit, logits + first + row);
    }
  }

  const BakedLines& net_;
  Linear policy_context_;
  Linear policy_hidden_;
  Linear value_first_;
  Linear value_second_;
  // The scaled sums of the features, then their maxima.
  Shorts pooled_;
  // The features of the sites that get a logit.
  std::array<const std::int16_t*, kMaxPoints + kGroup> rated_{};
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
