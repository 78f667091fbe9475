// A linear layer in floats, with its derivative.
#if defined(TENGEN_MODEL_CPU_DENSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_DENSE_INL_H
#undef TENGEN_MODEL_CPU_DENSE_INL_H
#else
#define TENGEN_MODEL_CPU_DENSE_INL_H
#endif

#include <bit>

#include "model/cpu/program-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

inline constexpr Aligned<float>::Unset kUnset{};

class Dense {
 public:
  Dense(const Program& program, const std::string& name)
      : weights_(program.parameter(name + ".weight")),
        bias_(program.parameter(name + ".bias")),
        outputs_(program.net.plan.layout[name + ".weight"].shape[0]),
        inputs_(program.net.plan.layout[name + ".weight"].shape[1]),
        by_input_(inputs_, outputs_, kUnset),
        is_portable_(program.gradient == nullptr && !program.net.plan.is_resnet()) {
    for (Index output = 0; output < outputs_; ++output) {
      for (Index input = 0; input < inputs_; ++input)
        by_input_[input][output] = weights_.values[output * inputs_ + input];
    }
  }

  // Null if the layer has none.
  const float* bias() const { return bias_.values; }

  // Calls `take(row, at, vector)` for every vector of the products, which lack the bias.
  template <class Take>
  HWY_INLINE void multiply(const float* inputs, Index rows, Take take) const {
    if (is_portable_ && rows == 1) {
      multiply_row(inputs, take);
    } else if (is_portable_) {
      Product<false>{inputs, inputs_, 1, by_input_[0], inputs_, outputs_}.compute(rows, take);
    } else {
      Product<>{inputs, inputs_, 1, by_input_[0], inputs_, outputs_}.compute(rows, take);
    }
  }

  // From the outputs' gradient `back`, it adds to the gradients of its tensors, of the inputs,
  // and of any one row that was added to all outputs.
  void backward(const float* inputs, const float* back, Index rows, float* inputs_back,
                float* added_back = nullptr) const {
    Product<>{back, outputs_, 1, weights_.values, outputs_, inputs_}.add_into(rows, inputs_back);
    Product<>{back, 1, outputs_, inputs, rows, inputs_}.add_into(outputs_, weights_.gradient);
    for (Index at = 0; at < outputs_; at += kLanes) {
      Vector sum = splat(0);
      for (Index row = 0; row < rows; ++row) sum = hn::Add(sum, load(back + row * outputs_ + at));
      if (bias_.gradient != nullptr) add_to(sum, bias_.gradient + at);
      if (added_back != nullptr) add_to(sum, added_back + at);
    }
  }

 private:
  static HWY_INLINE std::uint64_t nonzero_bits(const float* values, Index count) {
    std::uint64_t all = 0;
    for (Index at = 0; at < count; at += kLanes) {
      std::uint64_t bits = 0;
      hn::StoreMaskBits(FloatTag(), hn::Not(hn::Eq(load(values + at), splat(0))),
                        reinterpret_cast<std::uint8_t*>(&bits));
      all |= bits << at;
    }
    return all;
  }

  // Most units are zero after ReLU, and it skips their weights.
  template <class Take>
  HWY_INLINE void multiply_row(const float* inputs, Take take) const {
    const auto multiply = [&]<Index Vectors>(Index at) HWY_ATTR {
      std::array<Vector, Vectors> sums;
      sums.fill(splat(0));
      for (Index first = 0; first < inputs_; first += 64) {
        for (std::uint64_t left =
                 nonzero_bits(inputs + first, std::min<Index>(64, inputs_ - first));
             left != 0; left &= left - 1) {
          const Index input = first + std::countr_zero(left);
          const Vector factor = splat(inputs[input]);
          const float* weights = by_input_[input] + at;
#pragma GCC unroll 8
          for (Vector& sum : sums) {
            sum = hn::Add(hn::Mul(factor, load(weights)), sum);
            weights += kLanes;
          }
        }
      }
      for (Index part = 0; part < Vectors; ++part) take(0, at + part * kLanes, sums[part]);
    };
    Index at = 0;
    for (; at + 64 <= outputs_ && kLanes > 4; at += 64)
      multiply.template operator()<64 / kLanes>(at);
    for (; at + 32 <= outputs_; at += 32) multiply.template operator()<32 / kLanes>(at);
    if (at < outputs_) multiply.template operator()<16 / kLanes>(at);
  }

  Parameter weights_;
  Parameter bias_;
  Index outputs_;
  Index inputs_;
  Rows by_input_;
  // Any net but a resnet plays the same on every processor.
  bool is_portable_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
