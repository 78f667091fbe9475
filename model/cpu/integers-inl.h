// Products of 16-bit numbers, with 32-bit sums. Every instruction set gives the same bits.
#if defined(TENGEN_MODEL_CPU_INTEGERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_INTEGERS_INL_H
#undef TENGEN_MODEL_CPU_INTEGERS_INL_H
#else
#define TENGEN_MODEL_CPU_INTEGERS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>
#include <span>

#include "model/cpu/aligned.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Index = std::ptrdiff_t;

// For vectors of at most MostLanes features.
template <std::size_t MostLanes>
struct FixedPoint {
  using ShortTag = hn::CappedTag<std::int16_t, MostLanes>;
  using IntTag = hn::RepartitionToWide<ShortTag>;
  using Vector = hn::Vec<ShortTag>;
  using Ints = hn::Vec<IntTag>;
  static constexpr Index kLanes = hn::MaxLanes(ShortTag());
  // Each weight is loaded once for this many sites, as far as the registers go.
  static constexpr Index kGroup = HWY_MAX_BYTES >= 64 ? 8 : 4;

  // A 32-bit sum for each lane of a Vector, in the order that narrowing undoes.
  struct Sums {
    Ints low;
    Ints high;

    HWY_INLINE Sums operator+(const Sums& other) const {
      return {hn::Add(low, other.low), hn::Add(high, other.high)};
    }
    HWY_INLINE Sums reduced(int bits) const {
      return {hn::ShiftRightSame(low, bits), hn::ShiftRightSame(high, bits)};
    }
    // Drops `bits` bits, and saturates to 16.
    HWY_INLINE Vector narrowed(int bits) const {
      // A count for each lane is the quicker on x86, and WebAssembly has no such instruction.
      const Ints shift = hn::Set(IntTag(), bits);
      const Sums shifted =
          HWY_ARCH_WASM ? reduced(bits) : Sums{hn::Shr(low, shift), hn::Shr(high, shift)};
      return hn::ReorderDemote2To(ShortTag(), shifted.low, shifted.high);
    }
  };

  static HWY_INLINE Vector load(const std::int16_t* from) { return hn::Load(ShortTag(), from); }
  static HWY_INLINE void store(Vector value, std::int16_t* to) { hn::Store(value, ShortTag(), to); }

  // Adds the products of each two neighbouring lanes. With VNNI that is one instruction.
  static HWY_INLINE Ints add_products(Vector left, Vector right, Ints sums) {
    Ints odd = hn::Zero(IntTag());
    if (HWY_ARCH_X86) {
      const Ints even = hn::ReorderWidenMulAccumulate(IntTag(), left, right, sums, odd);
      return hn::RearrangeToOddPlusEven(even, odd);
    }
    // Elsewhere it may keep its sums in another order, so they must begin at zero.
    const Ints even = hn::ReorderWidenMulAccumulate(IntTag(), left, right, hn::Zero(IntTag()), odd);
    return hn::Add(sums, hn::RearrangeToOddPlusEven(even, odd));
  }

  // Stores the sum of the lanes of each of four vectors, times `unit`.
  static HWY_INLINE void store_totals(const Ints* four, float unit, float* to) {
    const IntTag ints;
    const hn::RepartitionToWide<IntTag> longs;
    const auto paired = [&](int first) HWY_ATTR {
      return hn::BitCast(longs, hn::Add(hn::InterleaveLower(ints, four[first], four[first + 1]),
                                        hn::InterleaveUpper(ints, four[first], four[first + 1])));
    };
    const auto one = paired(0);
    const auto other = paired(2);
    const auto totals =
        add_blocks(ints, hn::Add(hn::BitCast(ints, hn::InterleaveLower(longs, one, other)),
                                 hn::BitCast(ints, hn::InterleaveUpper(longs, one, other))));
    const hn::Full128<float> floats;
    hn::StoreU(hn::Mul(hn::ConvertTo(floats, totals), hn::Set(floats, unit)), floats, to);
  }

 private:
  template <class Tag>
  static HWY_INLINE auto add_blocks(Tag /*tag*/, hn::Vec<Tag> values) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
      return values;
    } else {
      const hn::Half<Tag> half;
      return add_blocks(half, hn::Add(hn::LowerHalf(half, values), hn::UpperHalf(half, values)));
    }
  }
};

// A layer's weights, laid out for one instruction set. `apply` works out the vector of outputs that
// starts `at`.
template <std::size_t MostLanes>
class FixedMatrix {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Sums = Fixed::Sums;
  static constexpr typename Fixed::ShortTag kShorts{};
  static constexpr typename Fixed::IntTag kInts{};
  static constexpr Index kLanes = Fixed::kLanes;

  // Sums on their way round a loop. x86's vector types have 64-bit lanes, and GCC copies such a
  // register before and after each addition to its 32-bit lanes. The compiler's own type has none.
  class Running {
   public:
    HWY_INLINE Running() = default;
    HWY_INLINE explicit Running(const Sums& start) { set(start.low, start.high); }

    HWY_INLINE Sums sums() const { return {Ints{Raw(low_)}, Ints{Raw(high_)}}; }
    // Two inputs, and a vector of weights for each half of the sums.
    HWY_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
      std::int32_t pair = 0;
      std::memcpy(&pair, inputs, sizeof pair);
      const Vector pairs = hn::BitCast(kShorts, hn::Set(kInts, pair));
      set(Fixed::add_products(pairs, hn::Load(kShorts, weights), sums().low),
          Fixed::add_products(pairs, hn::Load(kShorts, weights + kLanes), sums().high));
    }

   private:
    using Ints = Fixed::Ints;
    using Raw = decltype(Ints::raw);
    using Lanes [[gnu::vector_size(sizeof(Ints))]] = std::int32_t;

    HWY_INLINE void set(Ints low, Ints high) {
      low_ = Lanes(low.raw);
      high_ = Lanes(high.raw);
    }

    Lanes low_;
    Lanes high_;
  };

 public:
  // `weights` is [output][input].
  FixedMatrix(std::span<const std::int16_t> weights, Index inputs)
      : inputs_(inputs), weights_(weights.size()) {
    hn::StoreU(Sums{hn::Iota(kInts, 0), hn::Iota(kInts, kLanes / 2)}.narrowed(0), kShorts,
               places_.data());
    for (Index output = 0; output < std::ssize(weights) / inputs; ++output) {
      const Index at = output / kLanes * kLanes;
      for (Index input = 0; input < inputs; ++input) {
        weights_
            .data()[at * inputs + (input / 2 * kLanes + places_[output % kLanes]) * 2 + input % 2] =
            weights[output * inputs + input];
      }
    }
  }

  // Puts a number for each output into the order of the Sums, for `load_sums`.
  template <class ValueOf>
  Aligned<std::int32_t> in_order(Index outputs, ValueOf value_of) const {
    Aligned<std::int32_t> values(outputs);
    for (Index output = 0; output < outputs; ++output)
      values.data()[output / kLanes * kLanes + places_[output % kLanes]] = value_of(output);
    return values;
  }
  static HWY_INLINE Sums load_sums(const std::int32_t* values) {
    return {hn::Load(kInts, values), hn::Load(kInts, values + kLanes / 2)};
  }

  // Adds the products with each of Rows rows, which `row_at(row)` points to, to `start`, and calls
  // `take(row, sums)`. `inputs` is the matrix's, passed so that it can be a constant.
  template <Index Rows, class RowAt, class Take>
  HWY_INLINE void apply(Index inputs, Index at, const Sums& start, RowAt row_at, Take take) const {
    std::array<Running, Rows> running;
    std::array<const std::int16_t*, Rows> rows;
#pragma GCC unroll 8
    for (Index row = 0; row < Rows; ++row) {
      running[row] = Running(start);
      rows[row] = row_at(row);
    }
    const std::int16_t* weights = weights_.data() + at * inputs;
// Unrolling this makes the compiler run out of registers.
#pragma GCC unroll 1
    for (Index input = 0; input < inputs; input += 2, weights += 2 * kLanes) {
#pragma GCC unroll 8
      for (Index row = 0; row < Rows; ++row) running[row].add(rows[row] + input, weights);
    }
#pragma GCC unroll 8
    for (Index row = 0; row < Rows; ++row) take(row, running[row].sums());
  }

  // Adds the products with one row to `start`.
  HWY_INLINE Sums apply(const std::int16_t* row, Index at, const Sums& start) const {
    // Each addition waits for the last, so there are several sums at once.
    const Sums zero = {hn::Zero(kInts), hn::Zero(kInts)};
    std::array parts = {Running(start), Running(zero), Running(zero), Running(zero)};
    const std::int16_t* const weights = weights_.data() + at * inputs_;
    for (Index first = 0; first < inputs_; first += 8) {
#pragma GCC unroll 4
      for (Index part = 0; part < 4; ++part)
        parts[part].add(row + first + 2 * part, weights + (first + 2 * part) * kLanes);
    }
    return parts[0].sums() + parts[1].sums() + parts[2].sums() + parts[3].sums();
  }

 private:
  Index inputs_;
  // [output / kLanes][input / 2][place among the Sums][input % 2]
  Shorts weights_;
  // Each lane's place among the Sums.
  std::array<std::int16_t, kLanes> places_{};
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
