// A `lines` net's policy, in fixed point. Highway includes this once for each instruction set,
// after highway.h.
#if defined(TENGEN_MODEL_LINES_FIXED_POLICY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_LINES_FIXED_POLICY_INL_H
#undef TENGEN_MODEL_LINES_FIXED_POLICY_INL_H
#else
#define TENGEN_MODEL_LINES_FIXED_POLICY_INL_H
#endif

#include "model/lines/baked.h"
#include "model/sites/fixed_layers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// FixedChannels is the net's number of them, or 0 for any.
template <Index FixedChannels, std::size_t MostLanes>
class LinePolicy {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Sums = Fixed::Sums;
  static constexpr typename Fixed::IntTag kInts{};
  static constexpr Index kLanes = Fixed::kLanes;
  static constexpr Index kGroup = Fixed::kGroup;

 public:
  // The net must outlive it.
  explicit LinePolicy(const BakedLines& net)
      : net_(net), context_(net.policy_context), hidden_(net.policy_hidden) {}

  // `rows` has the features of `count` sites, and more up to a whole group.
  HWY_NOINLINE void rate(const std::int16_t* pooled, const std::int16_t* const* rows, Index count,
                         float* logits) const {
    if (count == 0) return;
    const Index units = net_.policy_hidden.outputs;
    const int shift = hidden_.shift();
    const std::int16_t* const weights = net_.policy_output.weights.data();
    const float unit = net_.policy_output.unit();
    std::array<Sums, kMaxUnits / kLanes> starts;
    for (Index at = 0; at < units; at += kLanes)
      starts[at / kLanes] = (context_.sums(pooled, at) + hidden_.bias(at)).rounding(shift);
    for (Index first = 0; first < count; first += kGroup) {
      std::array<typename Fixed::Ints, kGroup> products;
      products.fill(hn::Zero(kInts));
      for (Index at = 0; at < units; at += kLanes) {
        const Vector output = Fixed::load(weights + at);
        hidden_.template apply<kGroup>(
            FixedChannels > 0 ? FixedChannels : net_.channels, at, starts[at / kLanes],
            [&](Index row) { return rows[first + row]; },
            [&](Index row, const Sums& sums) HWY_ATTR {
              products[row] =
                  Fixed::add_products(Fixed::clipped(sums.narrowed(shift)), output, products[row]);
            });
      }
      for (Index row = 0; row < kGroup && first + row < count; row += 4)
        Fixed::store_totals(&products[row], unit, logits + first + row);
    }
  }

 private:
  const BakedLines& net_;
  FixedLinear<MostLanes> context_;
  FixedLinear<MostLanes> hidden_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
