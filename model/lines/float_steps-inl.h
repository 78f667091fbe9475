// The steps of a plan in floats, each with its derivative, for one position. Mixing has a file of
// its own. Highway includes this once for each instruction set, after highway.h.
#if defined(TENGEN_MODEL_LINES_FLOAT_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_LINES_FLOAT_STEPS_INL_H
#undef TENGEN_MODEL_LINES_FLOAT_STEPS_INL_H
#else
#define TENGEN_MODEL_LINES_FLOAT_STEPS_INL_H
#endif

#include <algorithm>

#include "model/lines/plan.h"
#include "model/lines/site_gradients.h"
#include "model/vectors/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

HWY_INLINE Vector clipped(Vector value) {
  return hn::Min(hn::Max(value, splat(0)), splat(lines::kFeatureLimit));
}

// What the steps know of the position.
struct Scene {
  PatternTable table;
  Index channels;
  const Sites* sites = nullptr;
  PointSet forbidden{};
  // By site, where the rows of its straight and then its diagonal neighbours begin.
  std::array<std::array<std::int32_t, 8>, kMaxPoints> neighbours{};

  // Where that part of each of the site's patterns is in the table.
  HWY_INLINE std::array<Index, kDirections> entries(Index site, Index part) const {
    const auto& patterns = sites->patterns[site];
    const Index size = 2 * channels;
    const Index offset = part * channels;
    return {patterns[0] * size + offset, patterns[1] * size + offset, patterns[2] * size + offset,
            patterns[3] * size + offset};
  }
};

// One of a net's tensors, and where its gradient is summed.
struct Parameter {
  const float* values = nullptr;
  float* gradient = nullptr;
};

class FloatStep;

// What steps are made from. It must outlive them.
struct Workshop {
  const Net& net;
  std::span<float> gradient;
  Scene scene;
  std::vector<std::unique_ptr<FloatStep>> steps{};

  // Null if the net has no such tensor.
  Parameter parameter(const std::string& name) const {
    const TensorSpec* const spec = net.layout.find(name);
    if (spec == nullptr) return {};
    return {&net.weights[spec->offset], &gradient[spec->offset]};
  }
  FloatStep* step(int number) const {
    return number == lines::Step::kNone ? nullptr : steps[number].get();
  }
};

class FloatStep {
 public:
  // The last row of a site's features is always zero, and stands for any point that is no site.
  FloatStep(const lines::Step& step, const Workshop& shop)
      : result(step.is_per_site ? shop.net.rules.area() + 1 : 1, step.width),
        back(step.is_per_site ? shop.net.rules.area() + 1 : 1, step.width),
        is_per_site(step.is_per_site),
        scene_(shop.scene),
        input_(shop.step(step.input)) {}
  virtual ~FloatStep() = default;

  Index count() const { return is_per_site ? scene_.sites->count : 1; }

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
          hn::And(hn::Gt(output, splat(0)), hn::Lt(output, splat(lines::kFeatureLimit)));
      store(hn::IfThenElseZero(is_free, load(backs + at)), backs + at);
    }
  }

  const Scene& scene_;
  FloatStep* input_;
};

class PatternsStep final : public FloatStep {
 public:
  PatternsStep(const lines::Step& step, const Workshop& shop)
      : FloatStep(step, shop), forbidden_(shop.parameter(step.name)) {}

  void forward() override {
    const float* const table = scene_.table.entries;
    for (Index site = 0, sites = count(), channels = result.length(); site < sites; ++site) {
      const auto from = scene_.entries(site, lines::kFeatures);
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
    float* const gradient = scene_.table.gradient;
    for (Index site = 0, sites = count(), channels = result.length(); site < sites; ++site) {
      for (const Index entry : scene_.entries(site, lines::kFeatures))
        add_row(back[site], channels, gradient + entry);
      if (is_forbidden(site)) add_row(back[site], channels, forbidden_.gradient);
    }
  }

 private:
  bool is_forbidden(Index site) const {
    return scene_.forbidden.contains(scene_.sites->points[site]);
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
      store(hn::Mul(sum, splat(lines::kPoolScale)), result[0] + at);
      store(most, result[0] + channels + at);
    }
  }

  void backward() override {
    const Index channels = input_->result.length();
    const float* const features = input_->result[0];
    float* const to = input_->back[0];
    for (Index at = 0, end = input_->count() * channels; at < channels; at += kLanes) {
      const Vector most = load(result[0] + channels + at);
      const Vector for_each = hn::Mul(load(back[0] + at), splat(lines::kPoolScale));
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
  LinearStep(const lines::Step& step, const Workshop& shop)
      : FloatStep(step, shop),
        weights_(shop.parameter(step.name + ".weight")),
        bias_(shop.parameter(step.name + ".bias")),
        added_(shop.step(step.added)),
        clips_(step.clips),
        inputs_(input_->result.length()),
        outputs_(step.width),
        by_input_(inputs_, outputs_) {
    for (Index output = 0; output < outputs_; ++output) {
      for (Index input = 0; input < inputs_; ++input)
        by_input_[input][output] = weights_.values[output * inputs_ + input];
    }
  }

  void forward() override {
    const float* const bias = bias_.values;
    const float* const added = added_ != nullptr ? added_->result[0] : nullptr;
    const Index added_step = added_ != nullptr && added_->is_per_site ? outputs_ : 0;
    float* const to = result[0];
    Product{input_->result[0], inputs_, 1, by_input_[0], inputs_, outputs_}.compute(
        count(), [=, stride = outputs_, clips = clips_](Index row, Index at, Vector sum) HWY_ATTR {
          sum = hn::Add(sum, load(bias + at));
          if (added != nullptr) sum = hn::Add(sum, load(added + row * added_step + at));
          store(clips ? clipped(sum) : sum, to + row * stride + at);
        });
  }

  void backward() override {
    if (clips_) unclip();
    const Index rows = count();
    Product{back[0], outputs_, 1, weights_.values, outputs_, inputs_}.add_into(rows,
                                                                               input_->back[0]);
    Product{back[0], 1, outputs_, input_->result[0], rows, inputs_}.add_into(outputs_,
                                                                             weights_.gradient);
    for (Index at = 0; at < outputs_; at += kLanes) {
      Vector sum = splat(0);
      for (Index row = 0; row < rows; ++row) sum = hn::Add(sum, load(back[row] + at));
      add_to(sum, bias_.gradient + at);
      if (added_ != nullptr && !added_->is_per_site) add_to(sum, added_->back[0] + at);
    }
    if (added_ != nullptr && added_->is_per_site)
      add_row(back[0], rows * outputs_, added_->back[0]);
  }

 private:
  Parameter weights_;
  Parameter bias_;
  FloatStep* added_;
  bool clips_;
  Index inputs_;
  Index outputs_;
  Rows by_input_;
};

class OutputStep final : public FloatStep {
 public:
  OutputStep(const lines::Step& step, const Workshop& shop)
      : FloatStep(step, shop),
        weights_(shop.parameter(step.name + ".weight")),
        bias_(shop.parameter(step.name + ".bias")) {}

  void forward() override {
    const Rows& units = input_->result;
    for (Index output = 0, length = units.length(); output < result.length(); ++output) {
      const float bias = bias_.values != nullptr ? bias_.values[output] : 0;
      for (Index row = 0, rows = count(); row < rows; ++row)
        result[row][output] = dot(units[row], weights_.values + output * length, length) + bias;
    }
  }

  void backward() override {
    const Index length = input_->result.length();
    const float* const units = input_->result[0];
    float* const units_back = input_->back[0];
    for (Index output = 0, rows = count(), step = back.length(); output < step; ++output) {
      const float* const slopes = back[0] + output;
      for (Index at = 0; at < length; at += kLanes) {
        const Vector weight = load(weights_.values + output * length + at);
        Vector sum = splat(0);
        for (Index row = 0; row < rows; ++row) {
          const Vector slope = splat(slopes[row * step]);
          sum = hn::MulAdd(slope, load(units + row * length + at), sum);
          add_to(hn::Mul(slope, weight), units_back + row * length + at);
        }
        add_to(sum, weights_.gradient + output * length + at);
      }
      for (Index row = 0; bias_.gradient != nullptr && row < rows; ++row)
        bias_.gradient[output] += slopes[row * step];
    }
  }

 private:
  Parameter weights_;
  Parameter bias_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
