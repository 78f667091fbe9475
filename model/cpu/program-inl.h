// A plan compiled for one CPU thread: an object for each step, and the memory that they share.
#if defined(TENGEN_MODEL_CPU_PROGRAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_PROGRAM_INL_H
#undef TENGEN_MODEL_CPU_PROGRAM_INL_H
#else
#define TENGEN_MODEL_CPU_PROGRAM_INL_H
#endif

#include <memory>

#include "model/cpu/floats-inl.h"
#include "model/cpu/prepared_net.h"
#include "model/input/reader.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// One of a net's tensors, and where its gradient is summed if the net is learning.
struct Parameter {
  const float* values = nullptr;
  float* gradient = nullptr;
};

class CpuStep {
 public:
  virtual ~CpuStep() = default;
  virtual void forward() = 0;
  // From `gradient`, it adds to the gradients of its tensors and of the steps that it read.
  virtual void backward() {}

  // [row][feature]. The result is null if a quantised step keeps it in integers.
  float* result = nullptr;
  float* gradient = nullptr;
};

// Hands out the memory for the steps' results. A block serves again once its last reader has run,
// so that a deep net takes no more of the cache than a shallow one.
template <class Number>
class Buffers {
 public:
  // A block that is written from the step `first` on, and read up to the step `last`.
  Number* take(std::size_t size, int first, int last) {
    auto block = std::ranges::find_if(
        blocks_, [&](const Block& old) { return old.size == size && old.last < first; });
    if (block == blocks_.end()) block = blocks_.insert(block, {Aligned<Number>(size), size, last});
    block->last = last;
    return block->values.data();
  }
  // Lets the block at `values` be read up to the step `last`.
  Number* keep(const Number* values, int last) {
    const auto block =
        std::ranges::find(blocks_, values, [](Block& old) { return old.values.data(); });
    block->last = last;
    return block->values.data();
  }

 private:
  struct Block {
    Aligned<Number> values;
    std::size_t size;
    int last;
  };
  std::vector<Block> blocks_;
};

// The net, the rules and the reader must outlive it.
struct Program {
  // Steps may write so many rows past the last site.
  static constexpr Index kSpareRows = 8;

  const Net& net;
  const Rules& rules;
  const InputReader& reader;
  // If the net is learning, the gradient of its weights, laid out as those are.
  float* gradient = nullptr;
  // [pattern][features, and then any gates], and the same for the gradient.
  const float* table = nullptr;
  float* table_gradient = nullptr;

  std::vector<std::unique_ptr<CpuStep>> steps{};
  Buffers<float> floats{};
  Buffers<std::int16_t> shorts{};
  // Quantised steps count a position's overflows, and say when it has too many.
  int overflows = 0;
  bool needs_floats = false;

  // The number of the step that is being made.
  int next() const { return static_cast<int>(steps.size()); }
  CpuStep* step(int number) const { return number == kNoStep ? nullptr : steps[number].get(); }
  std::size_t size_of(const Step& step) const {
    return (step.is_per_site ? rules.area() + kSpareRows : 1) * step.width;
  }
  // Memory for the floats of the step that is being made. The backward pass reads every result.
  float* take_floats(const Step& step) {
    return floats.take(size_of(step), next(),
                       gradient != nullptr ? INT32_MAX : net.plan.last_reader(next()));
  }
  // Its values are null if the net has no such tensor.
  Parameter parameter(const std::string& name) const {
    const TensorSpec* const spec = net.plan.layout.find(name);
    if (spec == nullptr) return {};
    return {&net.weights[spec->offset], gradient != nullptr ? gradient + spec->offset : nullptr};
  }
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
