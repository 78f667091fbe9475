// A `lines` net's linear layers and heads, in fixed point.
#if defined(TENGEN_MODEL_CPU_LINES_HEADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_LINES_HEADS_INL_H
#undef TENGEN_MODEL_CPU_LINES_HEADS_INL_H
#else
#define TENGEN_MODEL_CPU_LINES_HEADS_INL_H
#endif

#include "model/cpu/integers-inl.h"
#include "model/cpu/lines/weights.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

template <std::size_t MostLanes>
struct LineLinear {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Sums = Fixed::Sums;

  explicit LineLinear(const lines::Linear& layer)
      : matrix(layer.weights, layer.inputs),
        shift(layer.shift),
        biases(matrix.in_order(layer.outputs, [&](Index output) { return layer.bias[output]; })) {}

  static HWY_INLINE Vector clipped(Vector value) {
    constexpr typename Fixed::ShortTag kShorts;
    constexpr auto kMost = static_cast<std::int16_t>(kFeatureLimit * (1 << lines::kFeatureBits));
    return hn::Min(hn::Max(value, hn::Zero(kShorts)), hn::Set(kShorts, kMost));
  }
  // Raises the sums so that dropping `bits` bits rounds to the nearest.
  static HWY_INLINE Sums rounding(const Sums& sums, int bits) {
    const auto half = hn::Set(typename Fixed::IntTag(), (1 << bits) / 2);
    return sums + Sums{half, half};
  }

  // Each of these gives the vector of outputs that starts `at`.
  HWY_INLINE Sums bias(Index at) const { return matrix.load_sums(biases.data() + at); }
  HWY_INLINE Sums sums(const std::int16_t* row, Index at) const {
    return matrix.apply(row, at, bias(at));
  }
  HWY_INLINE Vector units(const std::int16_t* row, Index at) const {
    return rounding(sums(row, at), shift).narrowed(shift);
  }

  FixedMatrix<MostLanes> matrix;
  int shift;
  Aligned<std::int32_t> biases;
};

// FixedChannels is the net's number of them, or 0 for any.
template <Index FixedChannels, std::size_t MostLanes>
class LineHeads {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Linear = LineLinear<MostLanes>;
  using Sums = Fixed::Sums;
  static constexpr typename Fixed::ShortTag kShorts{};
  static constexpr typename Fixed::IntTag kInts{};
  static constexpr Index kLanes = Fixed::kLanes;
  static constexpr Index kGroup = Fixed::kGroup;

 public:
  // The net must outlive it.
  explicit LineHeads(const lines::Weights& net)
      : net_(net),
        value_first_(net.value_first),
        value_second_(net.value_second),
        context_(net.policy_context),
        hidden_(net.policy_hidden),
        pooled_(2 * net.channels),
        units_(net.value_first.outputs) {}

  // `rows` points to each site's features.
  HWY_NOINLINE void pool(const std::int16_t* const* rows, Index count) {
    for (Index at = 0; at < channel_count(); at += kLanes) {
      Vector most = hn::Zero(kShorts);
      auto even = hn::Set(kInts, 1 << (kPoolShift - 1));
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
      Fixed::store(hn::OddEven(hn::BitCast(kShorts, hn::ShiftLeft<16 - kPoolShift>(odd)),
                               hn::BitCast(kShorts, hn::ShiftRight<kPoolShift>(even))),
                   pooled_.data() + at);
      Fixed::store(most, pooled_.data() + channel_count() + at);
    }
  }

  // The value before its tanh. It follows `pool`.
  HWY_NOINLINE float value() {
    for (Index at = 0; at < net_.value_first.outputs; at += kLanes)
      Fixed::store(Linear::clipped(value_first_.units(pooled_.data(), at)), units_.data() + at);
    const lines::Output& output = net_.value_output;
    auto products = hn::Zero(kInts);
    for (Index at = 0; at < net_.value_second.outputs; at += kLanes) {
      products = Fixed::add_products(Linear::clipped(value_second_.units(units_.data(), at)),
                                     Fixed::load(output.weights.data() + at), products);
    }
    const auto sum = static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, products)));
    return sum * output.unit + output.bias;
  }

  // Sets a logit for each site, and for more up to a whole group. It follows `pool`.
  HWY_NOINLINE void policy(const std::int16_t* const* rows, Index count, float* logits) const {
    const Index units = net_.policy_hidden.outputs;
    const int shift = hidden_.shift;
    const std::int16_t* const weights = net_.policy_output.weights.data();
    const float unit = net_.policy_output.unit;
    std::array<Sums, kMaxUnits / kLanes> starts;
    for (Index at = 0; at < units; at += kLanes)
      starts[at / kLanes] =
          Linear::rounding(context_.sums(pooled_.data(), at) + hidden_.bias(at), shift);
    for (Index first = 0; first < count; first += kGroup) {
      std::array<typename Fixed::Ints, kGroup> products;
      products.fill(hn::Zero(kInts));
      for (Index at = 0; at < units; at += kLanes) {
        const Vector output = Fixed::load(weights + at);
        hidden_.matrix.template apply<kGroup>(
            channel_count(), at, starts[at / kLanes],
            [&](Index row) { return rows[std::min(first + row, count - 1)]; },
            [&](Index row, const Sums& sums) HWY_ATTR {
              products[row] =
                  Fixed::add_products(Linear::clipped(sums.narrowed(shift)), output, products[row]);
            });
      }
      for (Index row = 0; row < kGroup && first + row < count; row += 4)
        Fixed::store_totals(&products[row], unit, logits + first + row);
    }
  }

 private:
  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : net_.channels; }

  const lines::Weights& net_;
  Linear value_first_;
  Linear value_second_;
  Linear context_;
  Linear hidden_;
  // The scaled sums of the features, and then their maxima.
  Shorts pooled_;
  Shorts units_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
