// A linear layer in floats, with its derivative. Highway includes this once for each instruction
// set, after highway.h.
#if defined(TENGEN_MODEL_SITES_FLOAT_DENSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_SITES_FLOAT_DENSE_INL_H
#undef TENGEN_MODEL_SITES_FLOAT_DENSE_INL_H
#else
#define TENGEN_MODEL_SITES_FLOAT_DENSE_INL_H
#endif

#include <algorithm>

#include "model/net.h"
#include "model/vectors/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

inline constexpr Aligned<float>::Unset kUnset{};

// One of a net's tensors, and where its gradient is summed.
struct Parameter {
  const float* values = nullptr;
  float* gradient = nullptr;
};

// A net, and a gradient that is laid out like its weights.
struct Pupil {
  const Net& net;
  std::span<float> gradient;

  // Null if the net has no such tensor.
  Parameter parameter(const std::string& name) const {
    const TensorSpec* const spec = net.layout.find(name);
    if (spec == nullptr) return {};
    return {&net.weights[spec->offset], &gradient[spec->offset]};
  }
};

class Dense {
 public:
  Dense(const Pupil& pupil, const std::string& name)
      : weights_(pupil.parameter(name + ".weight")),
        bias_(pupil.parameter(name + ".bias")),
        outputs_(pupil.net.layout[name + ".weight"].shape[0]),
        inputs_(pupil.net.layout[name + ".weight"].shape[1]),
        by_input_(inputs_, outputs_, kUnset) {
    for (Index output = 0; output < outputs_; ++output) {
      for (Index input = 0; input < inputs_; ++input)
        by_input_[input][output] = weights_.values[output * inputs_ + input];
    }
  }

  const float* bias() const { return bias_.values; }

  // Calls `take(row, at, vector)` for every vector of the products, which lack the bias.
  template <class Take>
  HWY_INLINE void multiply(const float* inputs, Index rows, Take take) const {
    Product{inputs, inputs_, 1, by_input_[0], inputs_, outputs_}.compute(rows, take);
  }

  // From the outputs' gradient `back`, it adds to those of its tensors, of the inputs, and of any
  // one row that was added to all outputs.
  void backward(const float* inputs, const float* back, Index rows, float* inputs_back,
                float* added_back = nullptr) const {
    Product{back, outputs_, 1, weights_.values, outputs_, inputs_}.add_into(rows, inputs_back);
    Product{back, 1, outputs_, inputs, rows, inputs_}.add_into(outputs_, weights_.gradient);
    for (Index at = 0; at < outputs_; at += kLanes) {
      Vector sum = splat(0);
      for (Index row = 0; row < rows; ++row) sum = hn::Add(sum, load(back + row * outputs_ + at));
      add_to(sum, bias_.gradient + at);
      if (added_back != nullptr) add_to(sum, added_back + at);
    }
  }

 private:
  Parameter weights_;
  Parameter bias_;
  Index outputs_;
  Index inputs_;
  Rows by_input_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
