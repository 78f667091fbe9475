#include "model/point_stage.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "model/architecture.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/point_stage.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, lines::kChannelMultiple>;
using Vector = hn::Vec<Floats>;
using Index = std::ptrdiff_t;

constexpr Index kLanes = hn::MaxLanes(Floats());
constexpr Index kHidden = lines::kPolicyHidden;
constexpr Index kPointsAtOnce = 8;
// Skipping more would be faster but is not safe: small gradients all have one sign, and Adam turns
// even a tiny bias into a steady drift.
constexpr float kNegligibleGradient = 1e-12F;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Floats(), to); }
HWY_INLINE void add_to(Vector value, float* to) { store(hn::Add(load(to), value), to); }
HWY_INLINE Vector splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector rectified(Vector value) { return hn::Max(value, splat(0)); }
HWY_INLINE Vector where_positive(Vector test, Vector value) {
  return hn::IfThenElseZero(hn::Gt(test, splat(0)), value);
}

void add_scaled(const float* from, float factor, Index count, float* to) {
  for (Index at = 0; at < count; at += kLanes) {
    store(hn::MulAdd(load(from + at), splat(factor), load(to + at)), to + at);
  }
}

class VectorPointStage final : public PointStage {
 public:
  VectorPointStage(const Rules& rules, int channels, const PointTensors<const float>& weights)
      : width_(rules.width),
        height_(rules.height),
        channels_(channels),
        weights_(weights),
        storage_(hwy::AllocateAligned<float>(3 * plane_size())),
        features_(storage_.get() + (width_ + 3) * channels_),
        mixed_(features_ + plane_size()),
        mixed_gradient_(mixed_ + plane_size()),
        hidden_by_channel_(channels_ * kHidden),
        pooled_(2 * channels_),
        pooled_gradient_(2 * channels_) {
    std::fill_n(storage_.get(), 3 * plane_size(), 0.0F);
    for (Index cell = 0; cell < rules.area(); ++cell) {
      places_.push_back((cell / width_ * (width_ + 2) + cell % width_) * channels_);
    }
    for (Index at = 0; at < channels_ * kHidden; ++at) {
      hidden_by_channel_[at % channels_ * kHidden + at / channels_] = weights.policy_hidden[at];
    }
  }

  void forward(const std::int32_t* rows, float* pooled, float* logits) override {
    run_trunk(rows);
    std::ranges::copy(pooled_, pooled);
    const Index cells = std::ssize(places_);
    for (Index first = 0; first < cells; first += kPointsAtOnce) {
      // The last group overlaps the one before it.
      const Index start = std::min(first, cells - kPointsAtOnce);
      std::array<Vector, kPointsAtOnce> totals{};
      totals.fill(splat(0));
      for (Index unit = 0; unit < kHidden; unit += kLanes) {
        const auto hidden = hidden_units<kPointsAtOnce>(&places_[start], unit);
        for (Index point = 0; point < kPointsAtOnce; ++point) {
          totals[point] =
              hn::MulAdd(hidden[point], load(weights_.policy_output + unit), totals[point]);
        }
      }
      for (Index point = 0; point < kPointsAtOnce; ++point) {
        logits[start + point] = hn::GetLane(hn::SumOfLanes(Floats(), totals[point]));
      }
    }
  }

  void backward(const std::int32_t* rows, const float* pooled_gradient, const float* logit_gradient,
                const PointTensors<float>& gradients) override {
    // Running the trunk again is cheaper than fetching a saved copy.
    run_trunk(rows);
    std::copy_n(pooled_gradient, 2 * channels_, pooled_gradient_.begin());
    policy_backward(logit_gradient, gradients);
    for (Index at = 0; at < channels_; at += kLanes) {
      pool_backward(at);
      mix_backward(at, gradients);
    }
    // By now features_ holds their gradient.
    for (const Index place : places_) {
      for (int row = 0; row < kRowsPerPoint; ++row) {
        float* const to = gradients.table + *rows++ * channels_;
        for (Index at = 0; at < channels_; at += kLanes)
          add_to(load(features_ + place + at), to + at);
      }
    }
  }

 private:
  Index plane_size() const { return (width_ + 2) * (height_ + 2) * channels_; }

  // For one vector of channels of `plane`, calls `visit` with each point's place, its value, and
  // the sums of its straight and of its diagonal neighbours.
  template <class Visit>
  HWY_INLINE void for_each_neighbourhood(const float* plane, Index at, Visit visit) const {
    const Index channels = channels_;
    const Index row = (width_ + 2) * channels;
    for (Index y = 0; y < height_; ++y) {
      const Index end = y * row + width_ * channels;
      Index place = y * row + at;
      Vector left = splat(0);
      Vector left_column = splat(0);
      Vector here = load(plane + place);
      Vector column = hn::Add(load(plane + place - row), load(plane + place + row));
      for (; place < end; place += channels) {
        const float* const next = plane + place + channels;
        const Vector right = load(next);
        const Vector right_column = hn::Add(load(next - row), load(next + row));
        visit(place, here, hn::Add(hn::Add(left, right), column),
              hn::Add(left_column, right_column));
        left = here;
        here = right;
        left_column = column;
        column = right_column;
      }
    }
  }

  // The point's own weight includes the residual connection.
  HWY_INLINE std::array<Vector, 3> mix_weights(Index at) const {
    const float* const weight = weights_.mix_weight + at;
    return {hn::Add(load(weight), splat(1)), load(weight + channels_),
            load(weight + 2 * channels_)};
  }

  static HWY_INLINE Vector weigh(const std::array<Vector, 3>& weights, Vector own, Vector straight,
                                 Vector diagonal) {
    return hn::MulAdd(own, weights[0],
                      hn::MulAdd(straight, weights[1], hn::Mul(diagonal, weights[2])));
  }

  // Fills features_, mixed_, pooled_ and context_.
  void run_trunk(const std::int32_t* rows) {
    const Index channels = channels_;
    for (const Index place : places_) {
      std::array<const float*, kRowsPerPoint> from{};
      for (const float*& row : from) row = weights_.table + *rows++ * channels;
      for (Index at = 0; at < channels; at += kLanes) {
        Vector sum = load(from[0] + at);
        for (int row = 1; row < kRowsPerPoint; ++row) sum = hn::Add(sum, load(from[row] + at));
        store(rectified(sum), features_ + place + at);
      }
    }
    for (Index at = 0; at < channels; at += kLanes) {
      const auto weights = mix_weights(at);
      const Vector bias = load(weights_.mix_bias + at);
      Vector sum = splat(0);
      Vector most = splat(0);
      float* const plane = mixed_;
      for_each_neighbourhood(
          features_, at, [&](Index place, Vector own, Vector straight, Vector diagonal) HWY_ATTR {
            const Vector mixed = rectified(hn::Add(weigh(weights, own, straight, diagonal), bias));
            store(mixed, plane + place);
            sum = hn::Add(sum, mixed);
            most = hn::Max(most, mixed);
          });
      store(hn::Div(sum, splat(static_cast<float>(places_.size()))), &pooled_[at]);
      store(most, &pooled_[channels + at]);
    }
    for (Index unit = 0; unit < kHidden; ++unit) {
      const float* const row = weights_.context_weight + unit * 2 * channels;
      Vector sum = splat(0);
      for (Index at = 0; at < 2 * channels; at += kLanes)
        sum = hn::MulAdd(load(row + at), load(&pooled_[at]), sum);
      context_[unit] = weights_.context_bias[unit] + hn::GetLane(hn::SumOfLanes(Floats(), sum));
    }
  }

  // One vector of the policy's hidden units, for each of `Points` places.
  template <Index Points>
  HWY_INLINE std::array<Vector, Points> hidden_units(const Index* places, Index unit) const {
    std::array<Vector, Points> sums{};
    std::array<const float*, Points> mixed{};
    for (Index point = 0; point < Points; ++point) {
      sums[point] = load(&context_[unit]);
      mixed[point] = mixed_ + places[point];
    }
    for (Index channel = 0; channel < channels_; ++channel) {
      const Vector weight = load(&hidden_by_channel_[channel * kHidden + unit]);
      for (Index point = 0; point < Points; ++point) {
        sums[point] = hn::MulAdd(splat(mixed[point][channel]), weight, sums[point]);
      }
    }
    for (Vector& sum : sums) sum = rectified(sum);
    return sums;
  }

  // Sets mixed_gradient_ to the policy's part of it, and adds the context's to pooled_gradient_.
  void policy_backward(const float* logit_gradient, const PointTensors<float>& gradients) {
    const Index channels = channels_;
    std::fill_n(mixed_gradient_, height_ * (width_ + 2) * channels, 0.0F);
    std::array<float, kHidden> context_gradient{};
    for (const Index& place : places_) {
      const float gradient = *logit_gradient++;
      if (std::abs(gradient) < kNegligibleGradient) continue;
      std::array<float, kHidden> unit_gradient{};
      for (Index unit = 0; unit < kHidden; unit += kLanes) {
        const Vector hidden = hidden_units<1>(&place, unit)[0];
        const Vector back =
            where_positive(hidden, hn::Mul(splat(gradient), load(weights_.policy_output + unit)));
        add_to(hn::Mul(hidden, splat(gradient)), gradients.policy_output + unit);
        add_to(back, &context_gradient[unit]);
        store(back, &unit_gradient[unit]);
      }
      for (Index at = 0; at < channels; at += kLanes) {
        const Vector mixed = load(mixed_ + place + at);
        Vector sum = splat(0);
        for (Index unit = 0; unit < kHidden; ++unit) {
          const Vector back = splat(unit_gradient[unit]);
          sum = hn::MulAdd(back, load(weights_.policy_hidden + unit * channels + at), sum);
          add_to(hn::Mul(back, mixed), gradients.policy_hidden + unit * channels + at);
        }
        store(sum, mixed_gradient_ + place + at);
      }
    }
    for (Index unit = 0; unit < kHidden; ++unit) {
      const Index row = unit * 2 * channels;
      gradients.context_bias[unit] += context_gradient[unit];
      add_scaled(pooled_.data(), context_gradient[unit], 2 * channels,
                 gradients.context_weight + row);
      add_scaled(weights_.context_weight + row, context_gradient[unit], 2 * channels,
                 pooled_gradient_.data());
    }
  }

  // Adds the pooling's part to mixed_gradient_, and takes the sum back through the ReLU.
  void pool_backward(Index at) {
    const Vector most = load(&pooled_[channels_ + at]);
    const Vector per_point =
        hn::Div(load(&pooled_gradient_[at]), splat(static_cast<float>(places_.size())));
    // Of points that tie for the maximum, the first takes it all.
    Vector unclaimed = load(&pooled_gradient_[channels_ + at]);
    for (const Index place : places_) {
      const Vector mixed = load(mixed_ + place + at);
      const auto is_most = hn::Eq(mixed, most);
      const Vector pooling = hn::Add(per_point, hn::IfThenElseZero(is_most, unclaimed));
      unclaimed = hn::IfThenZeroElse(is_most, unclaimed);
      float* const gradient = mixed_gradient_ + place + at;
      store(where_positive(mixed, hn::Add(load(gradient), pooling)), gradient);
    }
  }

  // The mixing is symmetric, so its transpose is itself. Overwrites features_ with their gradient.
  void mix_backward(Index at, const PointTensors<float>& gradients) {
    const auto weights = mix_weights(at);
    std::array<Vector, 4> sums = {splat(0), splat(0), splat(0), splat(0)};
    float* const plane = features_;
    for_each_neighbourhood(
        mixed_gradient_, at,
        [&](Index place, Vector own, Vector straight, Vector diagonal) HWY_ATTR {
          const Vector feature = load(plane + place);
          sums = {hn::MulAdd(feature, own, sums[0]), hn::MulAdd(feature, straight, sums[1]),
                  hn::MulAdd(feature, diagonal, sums[2]), hn::Add(own, sums[3])};
          store(where_positive(feature, weigh(weights, own, straight, diagonal)), plane + place);
        });
    for (Index ring = 0; ring < 3; ++ring)
      add_to(sums[ring], gradients.mix_weight + ring * channels_ + at);
    add_to(sums[3], gradients.mix_bias + at);
  }

  Index width_;
  Index height_;
  Index channels_;
  PointTensors<const float> weights_;
  hwy::AlignedFreeUniquePtr<float[]> storage_;  // NOLINT(modernize-avoid-c-arrays)
  // Three planes of [y][x][channel], each pointing at (0, 0) inside a border of zeros.
  float* features_;
  float* mixed_;
  float* mixed_gradient_;
  // By cell, where it starts in a plane.
  std::vector<Index> places_;
  std::vector<float> hidden_by_channel_;
  std::vector<float> pooled_;
  std::vector<float> pooled_gradient_;
  std::array<float, kHidden> context_{};
};

std::unique_ptr<PointStage> new_point_stage(const Rules& rules, int channels,
                                            const PointTensors<const float>& weights) {
  return std::make_unique<VectorPointStage>(rules, channels, weights);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(new_point_stage);

std::unique_ptr<PointStage> make_point_stage(const Rules& rules, int channels,
                                             const PointTensors<const float>& weights) {
  return HWY_DYNAMIC_DISPATCH(new_point_stage)(rules, channels, weights);
}

}  // namespace tengen
#endif
