// Rows of floats and their products. Every row's length is a multiple of kRowMultiple. Highway
// compiles each file that ends in -inl.h once for each instruction set.
#if defined(TENGEN_MODEL_CPU_FLOATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_FLOATS_INL_H
#undef TENGEN_MODEL_CPU_FLOATS_INL_H
#else
#define TENGEN_MODEL_CPU_FLOATS_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "model/cpu/aligned.h"
#include "model/plan/shape.h"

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

// A matrix whose entries begin at zero.
class Rows {
 public:
  Rows(Index count, Index length) : length_(length), values_(count * length) {}
  // Its entries are not set, so rows that are never used take no memory.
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

// It rounds alike with every instruction set.
HWY_INLINE float dot(const float* left, const float* right, Index length) {
  constexpr hn::Full128<float> kTag;
  const auto product = [&](Index at) HWY_ATTR {
    return hn::Mul(hn::LoadU(kTag, left + at), hn::LoadU(kTag, right + at));
  };
  auto sum = hn::Zero(kTag);
  for (Index at = 0; at < length; at += 8)
    sum = hn::Add(sum, hn::Add(product(at), product(at + 4)));
  sum = hn::Add(sum, hn::Shuffle1032(sum));
  return hn::GetLane(hn::Add(sum, hn::Shuffle2301(sum)));
}

// The product of two matrices. The left one may be read transposed. Without fused multiply-adds it
// rounds alike with every instruction set.
template <bool Fused = true>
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
        for (Index part = 0; part < Vectors; ++part) {
          const Vector entry = load(from + part * kLanes);
          sums[row][part] = Fused ? hn::MulAdd(factor, entry, sums[row][part])
                                  : hn::Add(hn::Mul(factor, entry), sums[row][part]);
        }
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
