#include "model/lines/site_gradients.h"

#include <algorithm>
#include <cmath>
#include <vector>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/lines/site_gradients.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/vectors/float_layers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

// Keeps the policy's gradient clear of denormal numbers. Dropping small gradients would be faster
// but is not safe: they all have one sign, and the optimizer turns that into a steady drift.
constexpr float kLeastRelativeLogit = -25;
constexpr int kNeighbours = 8;
// The parts of a pattern's entry.
constexpr Index kFeatures = 0;
constexpr Index kGates = 1;

class VectorSiteGradients final : public SiteGradients {
 public:
  VectorSiteGradients(const Net& net, const PatternTable& table, std::span<float> gradient)
      : channels_(net.shape.channels),
        entry_size_(2 * channels_),
        area_(net.rules.area()),
        line_count_(line_count(net.rules)),
        table_(table),
        forbidden_(net, "point.forbidden", gradient),
        policy_output_(net, "policy.output.weight", gradient),
        value_output_(net, "value.output.weight", gradient),
        value_bias_(net, "value.output.bias", gradient),
        policy_context_(net, "policy.context", gradient),
        policy_hidden_(net, "policy.hidden", gradient),
        value_first_(net, "value.first", gradient),
        value_second_(net, "value.second", gradient) {
    for (int layer = 0; layer < net.shape.layers; ++layer) {
      const std::string name = lines::layer_name(layer);
      layers_.push_back({{net, name + ".neighbours", gradient},
                         {net, name, gradient},
                         site_rows(),
                         site_rows(),
                         Rows(line_count_, channels_)});
    }
  }

  Losses add(const Sample& sample, const Sites& sites) override {
    sites_ = &sites;
    find_neighbours();
    sum_patterns(sample.observation.forbidden);
    for (Index layer = 0; layer < std::ssize(layers_); ++layer) run_layer(layer);
    pool();
    const Losses losses = {learn_policy(sample), learn_value(sample.value)};
    pool_backward();
    for (Index layer = std::ssize(layers_) - 1; layer >= 0; --layer) layer_backward(layer);
    patterns_backward(sample.observation.forbidden);
    return losses;
  }

 private:
  struct Layer {
    Parameter neighbours;
    LinearLayer linear;
    Rows input;
    Rows mixed;
    Rows line_sums;
  };

  // The row after the last site's is always zero, and stands for any neighbour that is no site.
  Rows site_rows() const { return {area_ + 1, channels_}; }
  Index count() const { return sites_->count; }
  Rows& input_of(Index layer) {
    return layer < std::ssize(layers_) ? layers_[layer].input : features_;
  }

  HWY_INLINE std::array<Index, kDirections> entries(Index site, Index part) const {
    const auto& patterns = sites_->patterns[site];
    const Index offset = part * channels_;
    return {patterns[0] * entry_size_ + offset, patterns[1] * entry_size_ + offset,
            patterns[2] * entry_size_ + offset, patterns[3] * entry_size_ + offset};
  }

  void find_neighbours() {
    constexpr int kRow = Point::kRowSlots;
    constexpr std::array kSteps = {1, -1, kRow, -kRow, kRow + 1, -kRow - 1, kRow - 1, 1 - kRow};
    std::array<std::int16_t, Point::kSlots + 4 * kRow> padded{};
    padded.fill(static_cast<std::int16_t>(area_));
    std::int16_t* const site_at = &padded[std::size_t{2} * kRow];
    for (Index site = 0; site < count(); ++site)
      site_at[sites_->points[site].slot()] = static_cast<std::int16_t>(site);
    for (Index site = 0; site < count(); ++site) {
      for (int step = 0; step < kNeighbours; ++step)
        neighbours_[site][step] = site_at[sites_->points[site].slot() + kSteps[step]] * channels_;
    }
  }

  void sum_patterns(const PointSet& forbidden) {
    Rows& sums = input_of(0);
    const float* const table = table_.entries;
    for (Index site = 0; site < count(); ++site) {
      const auto from = entries(site, kFeatures);
      const bool is_forbidden = forbidden.contains(sites_->points[site]);
      float* const to = sums[site];
      for (Index at = 0, end = channels_; at < end; at += kLanes) {
        Vector sum = is_forbidden ? load(forbidden_.values + at) : splat(0);
        for (const Index entry : from) sum = hn::Add(sum, load(table + entry + at));
        store(clipped(sum), to + at);
      }
    }
  }

  void patterns_backward(const PointSet& forbidden) {
    clip_backward(input_of(0), count(), back_);
    float* const gradient = table_.gradient;
    for (Index site = 0; site < count(); ++site) {
      for (const Index entry : entries(site, kFeatures))
        add_row(back_[site], channels_, gradient + entry);
      if (forbidden.contains(sites_->points[site]))
        add_row(back_[site], channels_, forbidden_.gradient);
    }
  }

  void sum_lines(const Rows& input, Rows& sums) const {
    const Index channels = channels_;
    const float* const table = table_.entries;
    float* const first_sum = sums[0];
    std::fill_n(first_sum, line_count_ * channels, 0.0F);
    for (Index site = 0; site < count(); ++site) {
      const auto gates = entries(site, kGates);
      const auto lines = sites_->lines[site];
      const float* const features = input[site];
      for (Index at = 0; at < channels; at += kLanes) {
        const Vector own = load(features + at);
        for (int direction = 0; direction < kDirections; ++direction) {
          float* const sum = first_sum + lines[direction] * channels + at;
          store(hn::MulAdd(own, load(table + gates[direction] + at), load(sum)), sum);
        }
      }
    }
  }

  // What one vector of a site's channels is mixed from.
  struct Surroundings {
    Vector own;
    Vector straight;
    Vector diagonal;
    // By direction: where the gate is in the table, and the line's sum without this site.
    std::array<Index, kDirections> gates;
    std::array<Vector, kDirections> others;
  };

  // Calls `take(site, at, mixed, surroundings)` for each vector of the result.
  template <class Take>
  HWY_INLINE void mix(Index layer, const Rows& input, Rows& sums, Take take) const {
    sum_lines(input, sums);
    const Index channels = channels_;
    const float* const table = table_.entries;
    const float* const weights = layers_[layer].neighbours.values;
    const float* const first_row = input[0];
    const float* const first_sum = sums[0];
    for (Index site = 0; site < count(); ++site) {
      const auto gates = entries(site, kGates);
      const auto lines = sites_->lines[site];
      const auto& near = neighbours_[site];
      for (Index at = 0; at < channels; at += kLanes) {
        const auto ring = [&](int first) HWY_ATTR {
          const float* const column = first_row + at;
          return hn::Add(hn::Add(load(column + near[first]), load(column + near[first + 1])),
                         hn::Add(load(column + near[first + 2]), load(column + near[first + 3])));
        };
        Surroundings seen{load(first_row + site * channels + at), ring(0), ring(4), gates, {}};
        Vector mixed =
            hn::MulAdd(seen.straight, load(weights + at),
                       hn::MulAdd(seen.diagonal, load(weights + channels + at), seen.own));
        for (int direction = 0; direction < kDirections; ++direction) {
          const Vector gate = load(table + gates[direction] + at);
          seen.others[direction] =
              hn::NegMulAdd(seen.own, gate, load(first_sum + lines[direction] * channels + at));
          mixed = hn::MulAdd(seen.others[direction], gate, mixed);
        }
        take(site, at, mixed, seen);
      }
    }
  }

  void run_layer(Index number) {
    Layer& layer = layers_[number];
    const Index channels = channels_;
    float* const to = layer.mixed[0];
    mix(number, layer.input, layer.line_sums,
        [&](Index site, Index at, Vector mixed, const Surroundings&)
            HWY_ATTR { store(mixed, to + site * channels + at); });
    layer.linear.forward(layer.mixed, count(), input_of(number + 1), layer.input[0], channels);
  }

  // Turns back_ from the gradient of the layer's output into that of its input. Mixing is a
  // symmetric matrix, so the gradient goes back through it as the features went forward.
  void layer_backward(Index number) {
    Layer& layer = layers_[number];
    clip_backward(input_of(number + 1), count(), back_);
    std::fill_n(mixed_back_[0], count() * channels_, 0.0F);
    layer.linear.backward(layer.mixed, back_, count(), mixed_back_);
    const Index channels = channels_;
    const PatternTable table = table_;
    const float* const input = layer.input[0];
    const float* const line_sums = layer.line_sums[0];
    const auto* const lines = sites_->lines.data();
    float* const back = back_[0];
    float* const weights_back = layer.neighbours.gradient;
    mix(number, mixed_back_, line_backs_,
        [&](Index site, Index at, Vector mixed, const Surroundings& seen) HWY_ATTR {
          const Vector feature = load(input + site * channels + at);
          add_to(mixed, back + site * channels + at);
          add_to(hn::Mul(feature, seen.straight), weights_back + at);
          add_to(hn::Mul(feature, seen.diagonal), weights_back + channels + at);
          for (int direction = 0; direction < kDirections; ++direction) {
            const Index gate = seen.gates[direction] + at;
            const Vector others =
                hn::NegMulAdd(feature, load(table.entries + gate),
                              load(line_sums + lines[site][direction] * channels + at));
            add_to(hn::MulAdd(seen.own, others, hn::Mul(feature, seen.others[direction])),
                   table.gradient + gate);
          }
        });
  }

  void pool() {
    for (Index at = 0; at < channels_; at += kLanes) {
      Vector sum = splat(0);
      Vector most = splat(0);
      for (Index site = 0; site < count(); ++site) {
        sum = hn::Add(sum, load(features_[site] + at));
        most = hn::Max(most, load(features_[site] + at));
      }
      store(hn::Mul(sum, splat(lines::kPoolScale)), pooled_[0] + at);
      store(most, pooled_[0] + channels_ + at);
    }
    std::fill_n(pooled_back_[0], 2 * channels_, 0.0F);
    std::fill_n(back_[0], count() * channels_, 0.0F);
  }

  void pool_backward() {
    const Index channels = channels_;
    for (Index at = 0; at < channels; at += kLanes) {
      const Vector most = load(pooled_[0] + channels + at);
      const Vector for_each = hn::Mul(load(pooled_back_[0] + at), splat(lines::kPoolScale));
      // Of sites that tie for the maximum, the first takes it all.
      Vector unclaimed = load(pooled_back_[0] + channels + at);
      const float* const features = features_[0];
      float* const back = back_[0];
      for (Index place = at, end = count() * channels; place < end; place += channels) {
        const auto is_most = hn::Eq(load(features + place), most);
        add_to(hn::Add(for_each, hn::IfThenElseZero(is_most, unclaimed)), back + place);
        unclaimed = hn::IfThenZeroElse(is_most, unclaimed);
      }
    }
  }

  // These two return their loss, and add to back_ and pooled_back_.
  double learn_value(float target) {
    value_first_.forward(pooled_, 1, first_);
    value_second_.forward(first_, 1, second_);
    // (1 + tanh(x)) / 2 is the logistic function of 2x.
    const double logit =
        2 * (dot(second_[0], value_output_.values, lines::kValueSecond) + *value_bias_.values);
    const double chance = (target + 1) / 2;
    const auto slope =
        static_cast<float>(2 * kValueLossWeight * (1 / (1 + std::exp(-logit)) - chance));
    *value_bias_.gradient += slope;
    dot_backward(second_[0], value_output_, lines::kValueSecond, slope, second_back_[0]);
    std::fill_n(first_back_[0], lines::kValueFirst, 0.0F);
    value_second_.backward(first_, second_back_, 1, first_back_);
    clip_backward(first_, 1, first_back_);
    value_first_.backward(pooled_, first_back_, 1, pooled_back_);
    return std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit))) - chance * logit;
  }

  double learn_policy(const Sample& sample) {
    constexpr Index kHidden = lines::kPolicyHidden;
    const PointSet rated = sites_->set - sample.barred();
    const std::span points(sites_->points.data(), count());
    std::array<float, kMaxPoints> targets{};
    float total = 0;
    for (const auto& [move, share] : sample.policy) {
      if (!rated.contains(move)) continue;
      targets[std::ranges::lower_bound(points, move) - points.begin()] = share;
      total += share;
    }
    if (total == 0) return 0;

    policy_context_.forward<false>(pooled_, 1, context_);
    policy_hidden_.forward(features_, count(), hidden_, context_[0], 0);
    std::array<float, kMaxPoints> logits{};
    for (Index site = 0; site < count(); ++site) {
      logits[site] = rated.contains(points[site])
                         ? dot(hidden_[site], policy_output_.values, kHidden)
                         : kImpossibleLogit;
    }
    const float most = *std::max_element(logits.begin(), logits.begin() + count());
    double loss = 0;
    double sum = 0;
    for (Index site = 0; site < count(); ++site) {
      loss -= targets[site] * (logits[site] - most);
      sum += logits[site] = std::exp(std::max(logits[site] - most, kLeastRelativeLogit));
    }
    std::fill_n(context_back_[0], kHidden, 0.0F);
    const auto scale = static_cast<float>(total / sum);
    for (Index site = 0; site < count(); ++site) {
      dot_backward(hidden_[site], policy_output_, kHidden, logits[site] * scale - targets[site],
                   hidden_back_[site]);
      add_row(hidden_back_[site], kHidden, context_back_[0]);
    }
    policy_hidden_.backward(features_, hidden_back_, count(), back_);
    policy_context_.backward(pooled_, context_back_, 1, pooled_back_);
    return loss + total * std::log(sum);
  }

  Index channels_;
  Index entry_size_;
  Index area_;
  Index line_count_;
  PatternTable table_;
  Parameter forbidden_;
  Parameter policy_output_;
  Parameter value_output_;
  Parameter value_bias_;
  LinearLayer policy_context_;
  LinearLayer policy_hidden_;
  LinearLayer value_first_;
  LinearLayer value_second_;
  std::vector<Layer> layers_;

  const Sites* sites_ = nullptr;
  // By site, where the rows of its straight and then its diagonal neighbours begin.
  std::array<std::array<std::int32_t, kNeighbours>, kMaxPoints> neighbours_{};
  // The last layer's output. A name with "back" is for a gradient.
  Rows features_ = site_rows();
  Rows back_ = site_rows();
  Rows mixed_back_ = site_rows();
  Rows line_backs_{line_count_, channels_};
  Rows pooled_{1, 2 * channels_};
  Rows pooled_back_{1, 2 * channels_};
  Rows first_{1, lines::kValueFirst};
  Rows first_back_{1, lines::kValueFirst};
  Rows second_{1, lines::kValueSecond};
  Rows second_back_{1, lines::kValueSecond};
  Rows context_{1, lines::kPolicyHidden};
  Rows context_back_{1, lines::kPolicyHidden};
  Rows hidden_{area_, lines::kPolicyHidden};
  Rows hidden_back_{area_, lines::kPolicyHidden};
};

std::unique_ptr<SiteGradients> new_site_gradients(const Net& net, const PatternTable& table,
                                                  std::span<float> gradient) {
  return std::make_unique<VectorSiteGradients>(net, table, gradient);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(new_site_gradients);

std::unique_ptr<SiteGradients> make_site_gradients(const Net& net, const PatternTable& table,
                                                   std::span<float> gradient) {
  return HWY_DYNAMIC_DISPATCH(new_site_gradients)(net, table, gradient);
}

}  // namespace tengen
#endif
