// Small layers in floats, each with its derivative. Every row's length is a
// multiple of 16. Like all Highway code, this file is compiled once for each instruction set.
#if defined(TENGEN_MODEL_FLOAT_LAYERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_FLOAT_LAYERS_INL_H
#undef TENGEN_MODEL_FLOAT_LAYERS_INL_H
#else
#define TENGEN_MODEL_FLOAT_LAYERS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "model/vectors/aligned.h"
#include "model/net.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Two vectors at a time must divide a row.
using FloatTag = hn::CappedTag<float, lines::kChannelMultiple / 2>;
using Vector = hn::Vec<FloatTag>;
using Index = std::ptrdiff_t;

inline constexpr Index kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Vector load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, FloatTag(), to); }
HWY_INLINE void add_to(Vector value, float* to) { store(hn::Add(load(to), value), to); }
HWY_INLINE Vector splat(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Vector clipped(Vector value) {
  return hn::Min(hn::Max(value, splat(0)), splat(lines::kFeatureLimit));
}
// `back` where `output` was not clipped, and otherwise zero.
HWY_INLINE Vector unless_clipped(Vector output, Vector back) {
  return hn::IfThenElseZero(
      hn::And(hn::Gt(output, splat(0)), hn::Lt(output, splat(lines::kFeatureLimit))), back);
}

// A matrix, zero at first.
class Rows {
 public:
  Rows(Index count, Index length) : length_(length), values_(count * length) {}

  Index length() const { return length_; }
  float* operator[](Index row) { return values_.data() + row * length_; }
  const float* operator[](Index row) const { return values_.data() + row * length_; }

 private:
  Index length_;
  Aligned<float> values_;
};

// One of a net's tensors, and where its gradient is summed.
struct Parameter {
  Parameter(const Net& net, const std::string& name, std::span<float> all_gradients)
      : values(net.tensor(name).data()), gradient(&all_gradients[net.layout[name].offset]) {}

  const float* values;
  float* gradient;
};

HWY_INLINE void add_row(const float* from, Index length, float* to) {
  for (Index at = 0; at < length; at += kLanes) add_to(load(from + at), to + at);
}

HWY_INLINE void clip_backward(const Rows& outputs, Index count, Rows& backs) {
  const float* const output = outputs[0];
  float* const back = backs[0];
  for (Index at = 0, end = count * outputs.length(); at < end; at += kLanes)
    store(unless_clipped(load(output + at), load(back + at)), back + at);
}

HWY_INLINE float dot(const float* left, const float* right, Index length) {
  Vector sum = splat(0);
  for (Index at = 0; at < length; at += kLanes)
    sum = hn::MulAdd(load(left + at), load(right + at), sum);
  return hn::GetLane(hn::SumOfLanes(FloatTag(), sum));
}

// For the dot product of clipped `units` and `weights`, whose own gradient is `slope`. Sets `back`
// to the gradient of the units before their clipping.
HWY_INLINE void dot_backward(const float* units, const Parameter& weights, Index length,
                             float slope, float* back) {
  for (Index at = 0; at < length; at += kLanes) {
    const Vector unit = load(units + at);
    add_to(hn::Mul(unit, splat(slope)), weights.gradient + at);
    store(unless_clipped(unit, hn::Mul(splat(slope), load(weights.values + at))), back + at);
  }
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
    for (Index at = 0; at < length; at += 2 * kLanes) {
      std::array<std::array<Vector, 2>, Count> sums{};
      sums.fill({splat(0), splat(0)});
      const float* factors = left + first * row_step;
      const float* from = right + at;
      for (Index step = 0; step < depth; ++step, factors += column_step, from += length) {
        const Vector low = load(from);
        const Vector high = load(from + kLanes);
        for (Index row = 0; row < Count; ++row) {
          const Vector factor = splat(factors[row * row_step]);
          sums[row][0] = hn::MulAdd(factor, low, sums[row][0]);
          sums[row][1] = hn::MulAdd(factor, high, sums[row][1]);
        }
      }
#pragma GCC unroll 6
      for (Index row = 0; row < Count; ++row) {
        take(first + row, at, sums[row][0]);
        take(first + row, at + kLanes, sums[row][1]);
      }
    }
  }

  void add_into(Index count, float* to) const {
    const Index stride = length;
    compute(count,
            [=](Index row, Index at, Vector sum) HWY_ATTR { add_to(sum, to + row * stride + at); });
  }
};

class LinearLayer {
 public:
  LinearLayer(const Net& net, const std::string& name, std::span<float> all_gradients)
      : weights_(net, name + ".weight", all_gradients),
        bias_(net, name + ".bias", all_gradients),
        inputs_(net.layout[name + ".weight"].shape[1]),
        outputs_(net.layout[name + ".weight"].shape[0]),
        by_input_(inputs_, outputs_) {
    for (Index output = 0; output < outputs_; ++output) {
      for (Index input = 0; input < inputs_; ++input)
        by_input_[input][output] = weights_.values[output * inputs_ + input];
    }
  }

  // Before the clipping, row n of the output also gets the row at `added + n * added_step`.
  template <bool Clips = true>
  void forward(const Rows& input, Index count, Rows& output, const float* added = nullptr,
               Index added_step = 0) const {
    const float* const bias = bias_.values;
    float* const to = output[0];
    const Index stride = outputs_;
    Product{input[0], inputs_, 1, by_input_[0], inputs_, outputs_}.compute(
        count, [=](Index row, Index at, Vector sum) HWY_ATTR {
          sum = hn::Add(sum, load(bias + at));
          if (added != nullptr) sum = hn::Add(sum, load(added + row * added_step + at));
          store(Clips ? clipped(sum) : sum, to + row * stride + at);
        });
  }

  // `back` is the gradient of the output before its clipping. It adds to `input_back`.
  void backward(const Rows& input, const Rows& back, Index count, Rows& input_back) const {
    Product{back[0], outputs_, 1, weights_.values, outputs_, inputs_}.add_into(count,
                                                                               input_back[0]);
    Product{back[0], 1, outputs_, input[0], count, inputs_}.add_into(outputs_, weights_.gradient);
    for (Index at = 0; at < outputs_; at += kLanes) {
      Vector sum = splat(0);
      for (Index row = 0; row < count; ++row) sum = hn::Add(sum, load(back[row] + at));
      add_to(sum, bias_.gradient + at);
    }
  }

 private:
  Parameter weights_;
  Parameter bias_;
  Index inputs_;
  Index outputs_;
  Rows by_input_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
