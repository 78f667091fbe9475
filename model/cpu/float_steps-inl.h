// The steps of a plan in floats, for one position. Those of the `pairs` and `cells` nets also have
// derivatives.
#if defined(TENGEN_MODEL_CPU_FLOAT_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_FLOAT_STEPS_INL_H
#undef TENGEN_MODEL_CPU_FLOAT_STEPS_INL_H
#else
#define TENGEN_MODEL_CPU_FLOAT_STEPS_INL_H
#endif

#include "model/cpu/dense-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// It passes a NaN on. x86's minimum and maximum do that for their second operand, and the others'
// may not.
HWY_INLINE Vector clamped(Vector value, Vector least, Vector most) {
  if (HWY_ARCH_X86) return hn::Min(most, hn::Max(least, value));
  return hn::IfThenElse(hn::Gt(value, most), most,
                        hn::IfThenElse(hn::Lt(value, least), least, value));
}

class FloatStep : public CpuStep {
 public:
  FloatStep(const Step& step, Program& program)
      : position_(program.reader.input()),
        input_(program.step(step.input)),
        width_(step.width),
        input_width_(input_ != nullptr ? program.net.plan.steps[step.input].width : 0),
        relu_limit_(program.net.plan.relu_limit()),
        is_per_site_(step.is_per_site) {
    if (step.operation != Operation::Planes && !step.is_output() && step.width % kRowMultiple != 0)
      refuse_step("a CPU", step, "its width must be a multiple of 16");
    result = program.take_floats(step);
    if (program.gradient != nullptr) gradient = program.take_floats(step);
  }

 protected:
  Index rows() const { return is_per_site_ ? position_.count : 1; }

  // Turns `gradient` into the gradient from before ReLU.
  HWY_INLINE void relu_backward() {
    const float* const outputs = result;
    float* const backs = gradient;
    const Vector limit = splat(relu_limit_);
    for (Index at = 0, end = rows() * width_; at < end; at += kLanes) {
      const Vector output = load(outputs + at);
      const auto is_free = hn::And(hn::Gt(output, splat(0)), hn::Lt(output, limit));
      store(hn::IfThenElseZero(is_free, load(backs + at)), backs + at);
    }
  }

  const NetInput& position_;
  CpuStep* input_;
  Index width_;
  Index input_width_;
  float relu_limit_;
  bool is_per_site_;
};

class PatternsStep final : public FloatStep {
 public:
  PatternsStep(const Step& step, Program& program)
      : FloatStep(step, program),
        table_{program.table, program.table_gradient},
        entry_size_(table_width(program.net.plan)),
        forbidden_(program.parameter(step.name)) {}

  void forward() override {
    const float* const table = table_.values;
    for (Index site = 0, sites = rows(), width = width_; site < sites; ++site) {
      const auto from = entries(site);
      const bool has_bias = is_forbidden(site);
      float* const to = result + site * width;
      for (Index at = 0; at < width; at += kLanes) {
        Vector sum = has_bias ? load(forbidden_.values + at) : splat(0);
        for (const Index entry : from) sum = hn::Add(sum, load(table + entry + at));
        store(hn::Min(hn::Max(sum, splat(0)), splat(kFeatureLimit)), to + at);
      }
    }
  }

  void backward() override {
    relu_backward();
    for (Index site = 0, sites = rows(), width = width_; site < sites; ++site) {
      const float* const back = gradient + site * width;
      for (const Index entry : entries(site)) add_row(back, width, table_.gradient + entry);
      if (is_forbidden(site)) add_row(back, width, forbidden_.gradient);
    }
  }

 private:
  HWY_INLINE std::array<Index, kDirections> entries(Index site) const {
    const auto& patterns = position_.patterns[site];
    return {patterns[0] * entry_size_, patterns[1] * entry_size_, patterns[2] * entry_size_,
            patterns[3] * entry_size_};
  }
  bool is_forbidden(Index site) const {
    return position_.observation->forbidden.contains(position_.points[site]);
  }

  Parameter table_;
  Index entry_size_;
  Parameter forbidden_;
};

// Width is the step's, which unrolls the loops, or 0 for any.
template <Index Width>
class MixStep final : public FloatStep {
 public:
  MixStep(const Step& step, Program& program)
      : FloatStep(step, program),
        weights_(program.parameter(step.name)),
        lines_(program.reader.site_reader()),
        gates_(program.net.plan.has_gates ? program.table + step.width : nullptr),
        line_sums_(gates_ != nullptr ? line_count(program.rules) * step.width : 0) {}

  void forward() override {
    const float* const input = input_->result;
    const float* const weights = weights_.values;
    float* const mixed = result;
    std::copy_n(input, rows() * width(), mixed);
    for_each_pair(input, input, mixed,
                  [=](Vector own, Vector /*same*/, Index other, Index type) HWY_ATTR {
                    const Vector weight = load(weights + type);
                    add_to(hn::Mul(weight, own), mixed + other);
                    return hn::Mul(weight, load(input + other));
                  });
    if (gates_ == nullptr) return;
    std::ranges::fill(line_sums_, 0.0F);
    for_each_gate([](Index /*at*/, Vector sent, Vector /*gate*/, float* sum)
                      HWY_ATTR { add_to(sent, sum); });
    for_each_gate([=](Index at, Vector sent, Vector gate, const float* sum)
                      HWY_ATTR { add_to(hn::Mul(hn::Sub(load(sum), sent), gate), mixed + at); });
  }

  // It is for nets without gates.
  void backward() override {
    const float* const input = input_->result;
    const float* const mixed_back = gradient;
    const Parameter weights = weights_;
    float* const input_back = input_->gradient;
    add_row(mixed_back, rows() * width(), input_back);
    for_each_pair(input, mixed_back, input_back,
                  [=](Vector own, Vector own_back, Index other, Index type) HWY_ATTR {
                    const Vector weight = load(weights.values + type);
                    const Vector other_back = load(mixed_back + other);
                    store(hn::MulAdd(weight, own_back, load(input_back + other)),
                          input_back + other);
                    store(hn::MulAdd(own_back, load(input + other),
                                     hn::MulAdd(other_back, own, load(weights.gradient + type))),
                          weights.gradient + type);
                    return hn::Mul(weight, other_back);
                  });
  }

 private:
  Index width() const { return Width > 0 ? Width : width_; }

  // For each vector of each pair, calls `visit` with the first site's vectors of `first` and
  // `second`, and the places of the other site's vector and of the weights. What it returns is
  // added to the first site's vector of `sums`.
  template <class Visit>
  HWY_INLINE void for_each_pair(const float* first, const float* second, float* sums,
                                Visit visit) const {
    // So many vectors of a site stay in registers for all its pairs.
    constexpr Index kHeld = Width > 0 ? std::min<Index>(Width / kLanes, 4) : 1;
    const Index size = width();
    for (Index site = 0, count = rows(); site < count; ++site) {
      for (Index at = 0; at < size; at += kHeld * kLanes) {
        std::array<std::array<Vector, 3>, kHeld> held;
        for (Index part = 0, place = site * size + at; part < kHeld; ++part, place += kLanes)
          held[part] = {load(first + place), load(second + place), load(sums + place)};
        for (const SitePair pair : position_.pairs_of(site)) {
#pragma GCC unroll 4
          for (Index part = 0; part < kHeld; ++part) {
            const Index offset = at + part * kLanes;
            held[part][2] = hn::Add(held[part][2],
                                    visit(held[part][0], held[part][1], pair.other * size + offset,
                                          pair.type * size + offset));
          }
        }
        for (Index part = 0; part < kHeld; ++part)
          store(held[part][2], sums + site * size + at + part * kLanes);
      }
    }
  }

  // For each vector of a site and each of its lines, calls `visit` with the vector's place, its
  // gated features, its gates, and the line's sum.
  template <class Visit>
  HWY_INLINE void for_each_gate(Visit visit) {
    for (Index site = 0; site < rows(); ++site) {
      for (int direction = 0; direction < kDirections; ++direction) {
        const float* const gates = gates_ + position_.patterns[site][direction] * 2 * width();
        float* const sums =
            &line_sums_[lines_.lines_of(position_.points[site])[direction] * width()];
        for (Index at = 0; at < width(); at += kLanes) {
          const Index place = site * width() + at;
          visit(place, hn::Mul(load(input_->result + place), load(gates + at)), load(gates + at),
                sums + at);
        }
      }
    }
  }

  Parameter weights_;
  const SiteReader& lines_;
  const float* gates_;
  std::vector<float> line_sums_;
};

class CellsStep final : public FloatStep {
 public:
  CellsStep(const Step& step, Program& program)
      : FloatStep(step, program), table_(program.parameter(step.name)) {}

  void forward() override {
    const Index width = width_;
    const float* const table = table_.values;
    for (float* to = result; const CellSite& site : position_.cells) {
      for (Index at = 0; at < width; at += kLanes, to += kLanes) {
        Vector sum = splat(0);
        for (const Index row : site.rows) sum = hn::Add(sum, load(table + row * width + at));
        store(clamped(sum, splat(0), splat(kFeatureLimit)), to);
      }
    }
  }

  void backward() override {
    relu_backward();
    const Index width = width_;
    float* const table = table_.gradient;
    for (const float* from = gradient; const CellSite& site : position_.cells) {
      for (Index at = 0; at < width; at += kLanes, from += kLanes) {
        const Vector back = load(from);
        for (const Index row : site.rows) add_to(back, table + row * width + at);
      }
    }
  }

 private:
  Parameter table_;
};

// Width is the step's, which unrolls the loops, or 0 for any.
template <Index Width>
class NeighboursStep final : public FloatStep {
 public:
  NeighboursStep(const Step& step, Program& program)
      : FloatStep(step, program), weights_(program.parameter(step.name)) {}

  void forward() override {
    const float* const input = input_->result;
    const float* const weights = weights_.values;
    for_each_neighbour(input, result,
                       [=](Vector sum, Vector /*own*/, Index other, Index type) HWY_ATTR {
                         return hn::Add(sum, hn::Mul(load(weights + type), load(input + other)));
                       });
  }

  void backward() override {
    const float* const input = input_->result;
    float* const input_back = input_->gradient;
    const Parameter weights = weights_;
    add_row(gradient, rows() * width_, input_back);
    for_each_neighbour(
        gradient, nullptr, [=](Vector sum, Vector back, Index other, Index type) HWY_ATTR {
          store(hn::MulAdd(back, load(weights.values + type), load(input_back + other)),
                input_back + other);
          store(hn::MulAdd(back, load(input + other), load(weights.gradient + type)),
                weights.gradient + type);
          return sum;
        });
  }

 private:
  // Each vector of a site's row of `from` begins a sum. For each neighbour, `visit` gets the sum,
  // that vector, and the places of the neighbour's vector and of its weights, and returns the sum.
  template <class Visit>
  HWY_INLINE void for_each_neighbour(const float* from, float* sums, Visit visit) const {
    constexpr Index kHeld = Width > 0 ? std::min<Index>(Width / kLanes, 4) : 1;
    const Index width = Width > 0 ? Width : width_;
    for (Index place = 0; const CellSite& site : position_.cells) {
      for (Index at = 0; at < width; at += kHeld * kLanes, place += kHeld * kLanes) {
        std::array<Vector, kHeld> own;
        for (Index part = 0; part < kHeld; ++part) own[part] = load(from + place + part * kLanes);
        std::array<Vector, kHeld> held = own;
#pragma GCC unroll 8
        for (int way = 0; way < kNeighboursOfACell; ++way) {
          const Index other = site.neighbours[way] * width + at;
          const Index type = site.classes[way] * width + at;
#pragma GCC unroll 4
          for (Index part = 0; part < kHeld; ++part)
            held[part] = visit(held[part], own[part], other + part * kLanes, type + part * kLanes);
        }
        for (Index part = 0; sums != nullptr && part < kHeld; ++part)
          store(held[part], sums + place + part * kLanes);
      }
    }
  }

  Parameter weights_;
};

class PoolStep final : public FloatStep {
 public:
  PoolStep(const Step& step, Program& program)
      : FloatStep(step, program), scale_(program.net.plan.pool_scale(program.rules)) {}

  void forward() override {
    const Index width = input_width_;
    const float* const features = input_->result;
    for (Index at = 0, end = position_.count * width; at < width; at += kLanes) {
      Vector sum = splat(0);
      Vector most = splat(0);
      for (Index place = at; place < end; place += width) {
        sum = hn::Add(sum, load(features + place));
        most = hn::Max(most, load(features + place));
      }
      store(hn::Mul(sum, splat(scale_)), result + at);
      store(most, result + width + at);
    }
  }

  void backward() override {
    const Index width = input_width_;
    const float* const features = input_->result;
    float* const to = input_->gradient;
    for (Index at = 0, end = position_.count * width; at < width; at += kLanes) {
      const Vector most = load(result + width + at);
      const Vector for_each = hn::Mul(load(gradient + at), splat(scale_));
      // Of sites that tie for the maximum, the first takes all its gradient.
      Vector unclaimed = load(gradient + width + at);
      for (Index place = at; place < end; place += width) {
        const auto is_most = hn::Eq(load(features + place), most);
        add_to(hn::Add(for_each, hn::IfThenElseZero(is_most, unclaimed)), to + place);
        unclaimed = hn::IfThenZeroElse(is_most, unclaimed);
      }
    }
  }

 private:
  float scale_;
};

class LinearStep final : public FloatStep {
 public:
  LinearStep(const Step& step, Program& program)
      : FloatStep(step, program),
        layer_(program, step.name),
        residual_(program.step(step.residual)),
        context_(program.step(step.context)),
        has_relu_(step.relu),
        offsets_(1, step.width) {}

  void forward() override {
    const Index width = width_;
    float* const offsets = offsets_[0];
    for (Index at = 0; at < width; at += kLanes)
      store(layer_.bias() != nullptr ? load(layer_.bias() + at) : splat(0), offsets + at);
    if (context_ != nullptr) add_row(context_->result, width, offsets);
    const float* const residual = residual_ != nullptr ? residual_->result : nullptr;
    float* const to = result;
    const Vector least = splat(has_relu_ ? 0 : -std::numeric_limits<float>::infinity());
    const Vector most = splat(has_relu_ ? relu_limit_ : std::numeric_limits<float>::infinity());
    layer_.multiply(input_->result, rows(), [=](Index row, Index at, Vector sum) HWY_ATTR {
      sum = hn::Add(sum, load(offsets + at));
      if (residual != nullptr) sum = hn::Add(sum, load(residual + row * width + at));
      store(clamped(sum, least, most), to + row * width + at);
    });
  }

  void backward() override {
    if (has_relu_) relu_backward();
    layer_.backward(input_->result, gradient, rows(), input_->gradient,
                    context_ != nullptr ? context_->gradient : nullptr);
    if (residual_ != nullptr) add_row(gradient, rows() * width_, residual_->gradient);
  }

 private:
  Dense layer_;
  CpuStep* residual_;
  CpuStep* context_;
  bool has_relu_;
  Rows offsets_;
};

// The weights of an Output step, which are a tensor, or of a Dot step, which its context gives.
// They are [plane][feature].
class RowWeights {
 public:
  RowWeights(const Step& step, const Program& program)
      : context_(program.step(step.context)),
        tensor_(program.parameter(step.name + ".weight")),
        planes_(step.width),
        features_(program.net.plan.steps[step.input].width),
        values_(planes_ * features_),
        gradient_(values_.size()) {}

  // They last until the next call.
  const float* forward() {
    if (context_ == nullptr) return tensor_.values;
    for_each([&](Index own, Index given) {
      values_[own] = kDotScale * std::clamp(context_->result[given], -kFeatureLimit, kFeatureLimit);
    });
    return values_.data();
  }

  // `add_gradient(weights)` is to add to the gradient of the weights.
  template <class AddGradient>
  HWY_INLINE void backward(AddGradient add_gradient) {
    if (context_ == nullptr) return add_gradient(tensor_);
    std::ranges::fill(gradient_, 0.0F);
    add_gradient(Parameter{values_.data(), gradient_.data()});
    for_each([&](Index own, Index given) {
      if (std::abs(context_->result[given]) < kFeatureLimit)
        context_->gradient[given] += kDotScale * gradient_[own];
    });
  }

 private:
  // Calls `visit` with each weight's place here and in the context.
  template <class Visit>
  HWY_INLINE void for_each(Visit visit) const {
    for (Index plane = 0, planes = planes_, features = features_; plane < planes; ++plane) {
      for (Index at = 0; at < features; ++at) visit(plane * features + at, at * planes + plane);
    }
  }

  CpuStep* context_;
  Parameter tensor_;
  Index planes_;
  Index features_;
  std::vector<float> values_;
  std::vector<float> gradient_;
};

// It serves both Output and Dot steps.
class DotStep final : public FloatStep {
 public:
  DotStep(const Step& step, Program& program)
      : FloatStep(step, program),
        weights_(step, program),
        bias_(program.parameter(step.name + ".bias")) {}

  void forward() override {
    const float* weights = weights_.forward();
    float* to = result;
    for (Index plane = 0; plane < width_; ++plane, weights += input_width_) {
      for (Index row = 0, count = rows(); row < count; ++row)
        *to++ = dot(input_->result + row * input_width_, weights, input_width_);
    }
    if (bias_.values != nullptr) *result += *bias_.values;
  }

  void backward() override {
    if (bias_.gradient != nullptr) *bias_.gradient += *gradient;
    weights_.backward([&](Parameter weights) HWY_ATTR {
      for (Index plane = 0; plane < width_; ++plane) {
        backward_plane(gradient + plane * rows(), {weights.values + plane * input_width_,
                                                   weights.gradient + plane * input_width_});
      }
    });
  }

 private:
  HWY_INLINE void backward_plane(const float* slopes, Parameter weights) {
    const Index count = rows();
    const Index width = input_width_;
    const float* const inputs = input_->result;
    float* const inputs_back = input_->gradient;
    for (Index at = 0; at < width; at += kLanes) {
      const Vector weight = load(weights.values + at);
      Vector sum = splat(0);
      for (Index row = 0; row < count; ++row) {
        const Vector slope = splat(slopes[row]);
        sum = hn::MulAdd(slope, load(inputs + row * width + at), sum);
        add_to(hn::Mul(slope, weight), inputs_back + row * width + at);
      }
      add_to(sum, weights.gradient + at);
    }
  }

  RowWeights weights_;
  Parameter bias_;
};

// The steps of a resnet's tower are in convolution-inl.h.
inline std::unique_ptr<CpuStep> make_float_step(const Step& step, Program& program) {
  if (step.input != kNoStep && program.net.plan.steps[step.input].width % kRowMultiple != 0)
    refuse_step("a CPU", step, "its input's width must be a multiple of 16");
  switch (step.operation) {
    case Operation::Patterns:
      return std::make_unique<PatternsStep>(step, program);
    case Operation::Mix:
      if (step.width == 32) return std::make_unique<MixStep<32>>(step, program);
      return std::make_unique<MixStep<0>>(step, program);
    case Operation::Cells:
      return std::make_unique<CellsStep>(step, program);
    case Operation::Neighbours:
      if (step.width == 32) return std::make_unique<NeighboursStep<32>>(step, program);
      if (step.width == 64) return std::make_unique<NeighboursStep<64>>(step, program);
      return std::make_unique<NeighboursStep<0>>(step, program);
    case Operation::Pool:
      return std::make_unique<PoolStep>(step, program);
    case Operation::Linear:
      return std::make_unique<LinearStep>(step, program);
    case Operation::Output:
    case Operation::Dot:
      return std::make_unique<DotStep>(step, program);
    case Operation::Planes:
    case Operation::Convolution:
      break;
  }
  refuse_step("a CPU's own training code", step, "it has no convolutions");
}

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
