// Rows of floats and their products. Every row's length is a multiple of kRowMultiple. Like all
// Highway code, this file is compiled once for each instruction set.
#if defined(TENGEN_MODEL_VECTORS_FLOATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_VECTORS_FLOATS_INL_H
#undef TENGEN_MODEL_VECTORS_FLOATS_INL_H
#else
#define TENGEN_MODEL_VECTORS_FLOATS_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "model/vectors/aligned.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kRowMultiple>;
using Vector = hn::Vec<FloatTag>;
using Index = std::ptrdiff_t;

inline constexpr Index kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Vector load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, FloatTag(), to); }
HWY_INLINE void add_to(Vector value, float* to) { store(hn::Add(load(to), value), to); }
HWY_INLINE Vector splat(float value) { return hn::Set(FloatTag(), value); }

// A matrix, zero at first.
class Rows {
 public:
  Rows(Index count, Index length) : length_(length), values_(count * length) {}
  // For one of which little may be used: its entries are not set.
  Rows(Index count, Index length, Aligned<float>::Unset unset)
      : length_(length), values_(count * length, unset) {}

  Index length() const { return length_; }
  float* operator[](Index row) { return values_.data() + row * length_; }
  const float* operator[](Index row) const { return values_.data() + row * length_; }

 private:
  Index length_;
  Aligned<float> values_;
};

HWY_INLINE void add_row(const float* from, Index length, float* to) {
  for (Index at = 0; at < length; at += kLanes) add_to(load(from + at), to + at);
}

// On at most eight lanes, so that AVX-512 rounds as AVX2 does.
HWY_INLINE float dot(const float* left, const float* right, Index length) {
  constexpr hn::CappedTag<float, 8> kTag;
  auto sum = hn::Zero(kTag);
  for (Index at = 0; at < length; at += hn::MaxLanes(kTag))
    sum = hn::MulAdd(hn::LoadU(kTag, left + at), hn::LoadU(kTag, right + at), sum);
  return hn::GetLane(hn::SumOfLanes(kTag, sum));
}

// The product of two matrices. The left one may be read transposed.
struct Product {
  const float* left;
  Index row_step;
  Index column_step;
  const float* right;
  Index depth;
  Index length;

  // Calls `take(row, at, vector)` for every vector of the first `count` rows of the result.
  template <class Take>
  HWY_INLINE void compute(Index count, Take take) const {
    Index row = 0;
    for (; row + 6 <= count && count - row != 8; row += 6) compute_rows<6>(row, take);
    for (; row + 4 <= count; row += 4) compute_rows<4>(row, take);
    for (; row < count; ++row) compute_rows<1>(row, take);
  }

  template <Index Count, class Take>
  HWY_INLINE void compute_rows(Index first, Take take) const {
    Index at = 0;
    // One row needs more vectors, or each sum would wait for its last addition.
    for (; Count == 1 && at + 4 * kLanes <= length; at += 4 * kLanes)
      compute_block<1, 4>(first, at, take);
    for (; at + 2 * kLanes <= length; at += 2 * kLanes) compute_block<Count, 2>(first, at, take);
    if (kLanes == kRowMultiple && at < length) compute_block<Count, 1>(first, at, take);
  }

  template <Index Count, Index Vectors, class Take>
  HWY_INLINE void compute_block(Index first, Index at, Take take) const {
    std::array<std::array<Vector, Vectors>, Count> sums{};
    for (auto& row : sums) row.fill(splat(0));
    const float* factors = left + first * row_step;
    const float* from = right + at;
    for (Index step = 0; step < depth; ++step, factors += column_step, from += length) {
#pragma GCC unroll 6
      for (Index row = 0; row < Count; ++row) {
        const Vector factor = splat(factors[row * row_step]);
#pragma GCC unroll 4
        for (Index part = 0; part < Vectors; ++part)
          sums[row][part] = hn::MulAdd(factor, load(from + part * kLanes), sums[row][part]);
      }
    }
#pragma GCC unroll 6
    for (Index row = 0; row < Count; ++row) {
#pragma GCC unroll 4
      for (Index part = 0; part < Vectors; ++part)
        take(first + row, at + part * kLanes, sums[row][part]);
    }
  }

  void add_into(Index count, float* to) const {
    const Index stride = length;
    compute(count,
            [=](Index row, Index at, Vector sum) HWY_ATTR { add_to(sum, to + row * stride + at); });
  }
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
