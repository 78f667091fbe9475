// The steps of a plan in floats, each with its derivative, for one position. Each kind of net
// has its own mixing. Highway includes this once for each instruction set, after highway.h.
#if defined(TENGEN_MODEL_SITES_FLOAT_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_SITES_FLOAT_STEPS_INL_H
#undef TENGEN_MODEL_SITES_FLOAT_STEPS_INL_H
#else
#define TENGEN_MODEL_SITES_FLOAT_STEPS_INL_H
#endif

#include <algorithm>

#include "model/sites/float_table-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

HWY_INLINE Vector clipped(Vector value) {
  return hn::Min(hn::Max(value, splat(0)), splat(sites::kFeatureLimit));
}

// What the steps know of the position.
struct Scene {
  const Sites& sites;
  FloatTable& table;
  Index channels;
  PointSet forbidden{};

  // Where that part of each of the site's patterns is in the table.
  HWY_INLINE std::array<Index, kDirections> entries(Index site, Index part) const {
    const auto& patterns = sites.patterns[site];
    const Index size = table.width();
    const Index offset = part * channels;
    return {patterns[0] * size + offset, patterns[1] * size + offset, patterns[2] * size + offset,
            patterns[3] * size + offset};
  }
};

class FloatStep;

// What steps are made from. It must outlive them.
struct Workshop : Pupil {
  Scene scene;
  std::vector<std::unique_ptr<FloatStep>> steps{};

  FloatStep* step(int number) const {
    return number == sites::Step::kNone ? nullptr : steps[number].get();
  }
};

class FloatStep {
 public:
  // Sites' features have a last row that is always zero, and stands for any point that is no site.
  FloatStep(const sites::Step& step, const Workshop& shop)
      : result(step.is_per_site ? shop.net.rules.area() + 1 : 1, step.width, kUnset),
        back(step.is_per_site ? shop.net.rules.area() + 1 : 1, step.width, kUnset),
        is_per_site(step.is_per_site),
        scene_(shop.scene),
        input_(shop.step(step.input)) {
    if (!is_per_site) return;
    for (Rows* const rows : {&result, &back})
      std::fill_n((*rows)[shop.net.rules.area()], step.width, 0.0F);
  }
  virtual ~FloatStep() = default;

  Index count() const { return is_per_site ? scene_.sites.count : 1; }

  virtual void forward() = 0;
  // From `back`, it adds to the gradients of its tensors and to the `back` of the steps it read.
  virtual void backward() = 0;

  Rows result;
  // The gradient of the result.
  Rows back;
  bool is_per_site;

 protected:
  // Makes `back` the gradient from before the result was clipped.
  HWY_INLINE void unclip() {
    const float* const outputs = result[0];
    float* const backs = back[0];
    for (Index at = 0, end = count() * result.length(); at < end; at += kLanes) {
      const Vector output = load(outputs + at);
      const auto is_free =
          hn::And(hn::Gt(output, splat(0)), hn::Lt(output, splat(sites::kFeatureLimit)));
      store(hn::IfThenElseZero(is_free, load(backs + at)), backs + at);
    }
  }

  const Scene& scene_;
  FloatStep* input_;
};

class PatternsStep final : public FloatStep {
 public:
  PatternsStep(const sites::Step& step, const Workshop& shop)
      : FloatStep(step, shop), forbidden_(shop.parameter(step.name)) {}

  void forward() override {
    const float* const table = scene_.table.entries();
    for (Index site = 0, sites = count(), channels = result.length(); site < sites; ++site) {
      const auto from = scene_.entries(site, sites::kFeatures);
      const bool has_bias = is_forbidden(site);
      float* const to = result[site];
      for (Index at = 0; at < channels; at += kLanes) {
        Vector sum = has_bias ? load(forbidden_.values + at) : splat(0);
        for (const Index entry : from) sum = hn::Add(sum, load(table + entry + at));
        store(clipped(sum), to + at);
      }
    }
  }

  void backward() override {
    unclip();
    float* const gradient = scene_.table.gradient();
    for (Index site = 0, sites = count(), channels = result.length(); site < sites; ++site) {
      for (const Index entry : scene_.entries(site, sites::kFeatures))
        add_row(back[site], channels, gradient + entry);
      if (is_forbidden(site)) add_row(back[site], channels, forbidden_.gradient);
    }
  }

 private:
  bool is_forbidden(Index site) const {
    return scene_.forbidden.contains(scene_.sites.points[site]);
  }

  Parameter forbidden_;
};

class PoolStep final : public FloatStep {
 public:
  using FloatStep::FloatStep;

  void forward() override {
    const Rows& features = input_->result;
    const Index channels = features.length();
    for (Index at = 0, sites = input_->count(); at < channels; at += kLanes) {
      Vector sum = splat(0);
      Vector most = splat(0);
      for (Index site = 0; site < sites; ++site) {
        sum = hn::Add(sum, load(features[site] + at));
        most = hn::Max(most, load(features[site] + at));
      }
      store(hn::Mul(sum, splat(sites::kPoolScale)), result[0] + at);
      store(most, result[0] + channels + at);
    }
  }

  void backward() override {
    const Index channels = input_->result.length();
    const float* const features = input_->result[0];
    float* const to = input_->back[0];
    for (Index at = 0, end = input_->count() * channels; at < channels; at += kLanes) {
      const Vector most = load(result[0] + channels + at);
      const Vector for_each = hn::Mul(load(back[0] + at), splat(sites::kPoolScale));
      // Of sites that tie for the maximum, the first takes it all.
      Vector unclaimed = load(back[0] + channels + at);
      for (Index place = at; place < end; place += channels) {
        const auto is_most = hn::Eq(load(features + place), most);
        add_to(hn::Add(for_each, hn::IfThenElseZero(is_most, unclaimed)), to + place);
        unclaimed = hn::IfThenZeroElse(is_most, unclaimed);
      }
    }
  }
};

class LinearStep final : public FloatStep {
 public:
  LinearStep(const sites::Step& step, const Workshop& shop)
      : FloatStep(step, shop),
        layer_(shop, step.name),
        residual_(shop.step(step.residual)),
        context_(shop.step(step.context)),
        clips_(step.clips),
        offsets_(1, step.width) {}

  void forward() override {
    const Index width = result.length();
    float* const offsets = offsets_[0];
    std::copy_n(layer_.bias(), width, offsets);
    if (context_ != nullptr) add_row(context_->result[0], width, offsets);
    const float* const residual = residual_ != nullptr ? residual_->result[0] : nullptr;
    float* const to = result[0];
    layer_.multiply(input_->result[0], count(),
                    [=, clips = clips_](Index row, Index at, Vector sum) HWY_ATTR {
                      sum = hn::Add(sum, load(offsets + at));
                      if (residual != nullptr)
                        sum = hn::Add(sum, load(residual + row * width + at));
                      store(clips ? clipped(sum) : sum, to + row * width + at);
                    });
  }

  void backward() override {
    if (clips_) unclip();
    layer_.backward(input_->result[0], back[0], count(), input_->back[0],
                    context_ != nullptr ? context_->back[0] : nullptr);
    if (residual_ != nullptr) add_row(back[0], count() * back.length(), residual_->back[0]);
  }

 private:
  Dense layer_;
  FloatStep* residual_;
  FloatStep* context_;
  bool clips_;
  Rows offsets_;
};

// Both of these give each row of a step's input one result: its product with these weights.
inline void weigh_rows(const FloatStep& input, const float* weights, float* results) {
  for (Index row = 0, rows = input.count(); row < rows; ++row)
    results[row] = dot(input.result[row], weights, input.result.length());
}

inline void weigh_rows_backward(FloatStep& input, Parameter weights, const float* slopes) {
  const Index length = input.result.length();
  const float* const units = input.result[0];
  float* const units_back = input.back[0];
  for (Index at = 0, rows = input.count(); at < length; at += kLanes) {
    const Vector weight = load(weights.values + at);
    Vector sum = splat(0);
    for (Index row = 0; row < rows; ++row) {
      const Vector slope = splat(slopes[row]);
      sum = hn::MulAdd(slope, load(units + row * length + at), sum);
      add_to(hn::Mul(slope, weight), units_back + row * length + at);
    }
    add_to(sum, weights.gradient + at);
  }
}

class OutputStep final : public FloatStep {
 public:
  OutputStep(const sites::Step& step, const Workshop& shop)
      : FloatStep(step, shop),
        weights_(shop.parameter(step.name + ".weight")),
        bias_(shop.parameter(step.name + ".bias")) {}

  void forward() override {
    weigh_rows(*input_, weights_.values, result[0]);
    if (bias_.values != nullptr) *result[0] += *bias_.values;
  }

  void backward() override {
    weigh_rows_backward(*input_, weights_, back[0]);
    if (bias_.gradient != nullptr) *bias_.gradient += *back[0];
  }

 private:
  Parameter weights_;
  Parameter bias_;
};

class DotStep final : public FloatStep {
 public:
  DotStep(const sites::Step& step, const Workshop& shop)
      : FloatStep(step, shop),
        context_(shop.step(step.context)),
        weights_(context_->result.length()),
        weights_back_(weights_.size()) {}

  void forward() override {
    for (std::size_t at = 0; at < weights_.size(); ++at)
      weights_[at] = sites::kDotScale * std::clamp(context_->result[0][at], -sites::kPatternLimit,
                                                   sites::kPatternLimit);
    weigh_rows(*input_, weights_.data(), result[0]);
  }

  void backward() override {
    std::ranges::fill(weights_back_, 0.0F);
    weigh_rows_backward(*input_, {weights_.data(), weights_back_.data()}, back[0]);
    for (std::size_t at = 0; at < weights_.size(); ++at) {
      if (std::abs(context_->result[0][at]) < sites::kPatternLimit)
        context_->back[0][at] += sites::kDotScale * weights_back_[at];
    }
  }

 private:
  FloatStep* context_;
  std::vector<float> weights_;
  std::vector<float> weights_back_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
