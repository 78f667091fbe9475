#include "model/pairs/gradients.h"

#include "model/pairs/plan.h"
#include "model/pairs/reader.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pairs/gradients.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/sites/gradients-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

// FixedChannels is the net's number of them, which unrolls the loops, or 0 for any.
template <Index FixedChannels>
class PairStep final : public FloatStep {
 public:
  PairStep(const sites::Step& step, const Workshop& shop, const pairs::Reading& reading)
      : FloatStep(step, shop), reading_(reading), weights_(shop.parameter(step.name)) {}

  void forward() override {
    const Index channels = channel_count();
    const float* const input = input_->result[0];
    const float* const weights = weights_.values;
    float* const mixed = result[0];
    std::copy_n(input, count() * channels, mixed);
    for_each_vector([=](Index one, Index other, Index type) HWY_ATTR {
      const Vector weight = load(weights + type);
      store(hn::MulAdd(weight, load(input + other), load(mixed + one)), mixed + one);
      store(hn::MulAdd(weight, load(input + one), load(mixed + other)), mixed + other);
    });
  }

  void backward() override {
    const float* const input = input_->result[0];
    const float* const mixed_back = back[0];
    const Parameter weights = weights_;
    float* const input_back = input_->back[0];
    add_row(mixed_back, count() * channel_count(), input_back);
    for_each_vector([=](Index one, Index other, Index type) HWY_ATTR {
      const Vector weight = load(weights.values + type);
      const Vector from_one = load(mixed_back + one);
      const Vector from_other = load(mixed_back + other);
      store(hn::MulAdd(weight, from_other, load(input_back + one)), input_back + one);
      store(hn::MulAdd(weight, from_one, load(input_back + other)), input_back + other);
      add_to(hn::MulAdd(from_one, load(input + other), hn::Mul(from_other, load(input + one))),
             weights.gradient + type);
    });
  }

 private:
  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : scene_.channels; }

  // Calls `visit` with where each vector of a pair's two sites and of its weights is.
  template <class Visit>
  HWY_INLINE void for_each_vector(Visit visit) const {
    const Index channels = channel_count();
    for (const pairs::Pair pair : reading_.pairs()) {
      for (Index at = 0; at < channels; at += kLanes)
        visit(pair.one * channels + at, pair.other * channels + at, pair.type * channels + at);
    }
  }

  const pairs::Reading& reading_;
  Parameter weights_;
};

Losses add_pair_gradients(const Net& net, std::span<const Sample> samples,
                          std::span<float> gradient) {
  pairs::Reader reader(net.rules, net.shape.sites);
  const auto read = [&](const Observation& seen, pairs::Reading& sites) {
    reader.read(seen, sites);
  };
  const sites::Plan plan = pairs::plan_of(net.shape);
  return net.shape.channels == 32 ? add_site_gradients<PairStep<32>, pairs::Reading>(
                                        {net, gradient}, plan, samples, read)
                                  : add_site_gradients<PairStep<0>, pairs::Reading>(
                                        {net, gradient}, plan, samples, read);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(add_pair_gradients);

Losses pairs::add_gradients(const Net& net, std::span<const Sample> samples,
                            std::span<float> gradient) {
  return HWY_DYNAMIC_DISPATCH(add_pair_gradients)(net, samples, gradient);
}

}  // namespace tengen
#endif
